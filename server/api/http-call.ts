import { STATUS_CODES } from "node:http";
import type { Request, Response } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { statusOfRefusal } from "../../client/protocol/refusals.ts";
import type { Call } from "../commands/call.ts";
import type { Core } from "../core/core.ts";
import { isRefusal, refuse, unauthenticated } from "../refusal.ts";
import { callerOf, reachedAt } from "./credentials.ts";
import type { Traffic } from "./traffic.ts";

/** `inBody` is a credential that counts when no header has one. */
export type CallOf = (request: Request, response: Response, inBody?: string) => Promise<Call>;

export const httpCalls =
  (core: Core, traffic: Traffic): CallOf =>
  async (request, response, inBody) => {
    const { authorization } = request.headers;
    // A proxy's own Basic sign-in travels beside our cookie.
    const [, bearer = inBody] = /^Bearer\b *(.*)$/i.exec(authorization ?? "") ?? [];
    if (bearer === "") refuse(unauthenticated("The bearer token is empty."));
    const safe = request.method === "GET" || request.method === "HEAD";
    const caller = await callerOf(core, request, { bearer, safe });
    let wait: AbortController | undefined;
    return {
      core,
      caller,
      reachedAt: () => reachedAt(core, request),
      // Made on demand: most commands never wait, and an AbortController is not cheap.
      get signal() {
        if (!wait) {
          const made = (wait = traffic.newWait());
          if (response.closed) made.abort();
          else response.once("close", () => made.abort());
        }
        return wait.signal;
      },
    };
  };

/** RFC 9457. */
export function sendRefusal(
  response: Response,
  { ok, ...refusal }: Refusal,
  status: number = statusOfRefusal[refusal.code],
) {
  if ("retryAfterMs" in refusal)
    response.set("Retry-After", String(Math.ceil(refusal.retryAfterMs / 1000)));
  if (status === 401 && !response.get("WWW-Authenticate"))
    response.set("WWW-Authenticate", "Bearer");
  const problem = { type: "about:blank", title: STATUS_CODES[status], status, ...refusal };
  response.status(status).type("application/problem+json").send(JSON.stringify(problem));
}

export function send(response: Response, reply: object | Refusal) {
  if (isRefusal(reply)) sendRefusal(response, reply);
  else response.json(reply);
}
