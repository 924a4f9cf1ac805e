import type { IncomingMessage } from "node:http";
import { parse as parseCookies } from "cookie";
import type { CookieOptions, Response } from "express";
import type { Core } from "../core/core.ts";

/**
 * A value kept under two names. Browsers share cookies between the ports of a host, so another
 * installation may overwrite `shared`, which programs know. The second name is ours alone.
 */
export function twinCookie({ signer, settings }: Core, shared: string) {
  // With the address, a copy that was restored from our backup has another name too.
  const own = `${shared}.${signer.mark(settings.publicUrl?.href ?? "")}`;
  const sent = (request: IncomingMessage) => parseCookies(request.headers.cookie ?? "");
  return {
    read(request: IncomingMessage) {
      const cookies = sent(request);
      return cookies[own] ?? cookies[shared];
    },

    /** The shared one comes first, for programs that take the first. */
    set: (response: Response, value: string, options: CookieOptions) =>
      response.cookie(shared, value, options).cookie(own, value, options),

    /** The shared one stays unless it is ours. `accepted` says that what `read` gave was. */
    clear(response: Response, accepted: boolean, options: CookieOptions) {
      const cookies = sent(response.req);
      const ours = cookies[own] === undefined ? accepted : cookies[own] === cookies[shared];
      if (ours) response.clearCookie(shared, options);
      return response.clearCookie(own, options);
    },
  };
}
