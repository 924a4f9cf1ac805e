import { Router, type CookieOptions, type Request, type Response } from "express";
import { signInRoutes as routes } from "../../client/protocol/accounts.ts";
import type { Session } from "../../client/protocol/index.ts";
import type { Core } from "../commands/core.ts";
import { setUp, signIn, signOut } from "../commands/signing-in.ts";
import { parse, Refused } from "../refusal.ts";
import { DAY } from "../time.ts";
import { readJson } from "./command-routes.ts";
import { COOKIE, refuseCrossSite } from "./credentials.ts";
import type { CallOf } from "./http-call.ts";

export function signInRoutes(core: Core, callOf: CallOf): Router {
  const { publicUrl } = core.settings;
  const cookieOptions = (request: Request): CookieOptions => ({
    httpOnly: true,
    sameSite: "lax",
    // Never by default: on a plain-http intranet a browser would drop a secure cookie.
    secure: publicUrl ? publicUrl.protocol === "https:" : request.secure,
    path: publicUrl?.pathname ?? "/",
  });

  function welcome(response: Response, { cookie, session }: { cookie: string; session: Session }) {
    // The longest that browsers keep one. The sign-in's own end is on the server.
    response
      .cookie(COOKIE, cookie, { ...cookieOptions(response.req), maxAge: 400 * DAY })
      .json(session);
  }

  return Router()
    .post(routes.signIn.path, readJson, async (request, response) => {
      refuseCrossSite(core, request);
      welcome(
        response,
        await signIn(core, parse(routes.signIn.body, request.body), String(request.ip)),
      );
    })
    .post(routes.setUp.path, readJson, async (request, response) => {
      refuseCrossSite(core, request);
      welcome(response, await setUp(core, parse(routes.setUp.body, request.body)));
    })
    .post(routes.signOut.path, async (request, response) => {
      try {
        await signOut(await callOf(request, response));
      } catch (error) {
        const alreadyOut = error instanceof Refused && error.refusal.code === "unauthenticated";
        if (!alreadyOut) throw error;
      }
      response.clearCookie(COOKIE, cookieOptions(request)).json({});
    });
}
