import type { Request, RequestHandler, Response } from "express";
import type { Doorplate } from "./doorplate.ts";
import { isRefusal, isTemporary } from "./errors.ts";
import type { Body } from "./protocol/index.ts";

type MaybeAsync<Value> = Value | Promise<Value>;

/**
 * The route that `ticket-url` names. `grant` says who is asking and which files they may have,
 * from your own session and permissions, or gives null to answer 403.
 */
export function ticketHandler(
  doorplate: Doorplate,
  grant: (request: Request) => MaybeAsync<Body<"tickets.create"> | null | undefined>,
): RequestHandler {
  return async (request, response, next) => {
    response.set("Cache-Control", "no-store");
    try {
      const granted = await grant(request);
      if (granted) response.json(await doorplate.call("tickets.create", granted));
      else response.sendStatus(403);
    } catch (error) {
      if (isTemporary(error)) response.sendStatus(503);
      else next(error);
    }
  };
}

/** Why nothing was saved. `status` suits the page that says so. */
export interface SaveRefusal {
  code: "lock_lost" | "stale_version" | "unavailable";
  status: 409 | 503;
}

export interface SaveGuardOptions {
  /** Which file this request saves, and who is signed in. */
  identify: (request: Request) => MaybeAsync<{ fileId: string; userId: string }>;
  /**
   * Your `UPDATE … SET version = version + 1 WHERE id = :id AND version = :rendered`. Gives the new
   * version, or null or undefined if no row matched. Drivers give a BIGINT as text or as a bigint.
   */
  write: (request: Request) => MaybeAsync<number | bigint | string | null | undefined>;
  /** Answers a save that did not happen. Show the person what they typed. */
  refused: (request: Request, response: Response, refusal: SaveRefusal) => unknown;
}

/**
 * Checks the posted lock, writes, and announces the new version; then the next handler answers,
 * with that version in `response.locals.version`. It goes after your body parser.
 */
export function saveGuard(doorplate: Doorplate, options: SaveGuardOptions): RequestHandler {
  async function save(request: Request): Promise<number | SaveRefusal> {
    // Either mistake would otherwise pass for a lost lock, at every save.
    if (request.body === undefined) throw new Error("saveGuard must come after a body parser.");
    const { fileId, userId } = await options.identify(request);
    if (typeof userId !== "string")
      throw new Error("saveGuard's identify must give userId as text.");
    const lost = { code: "lock_lost", status: 409 } as const;
    const token = (request.body as { doorplateToken?: unknown } | null)?.doorplateToken;
    if (typeof token !== "string") return lost;
    let holder;
    try {
      holder = (await doorplate.call("locks.heartbeat", { fileId, token })).lock;
    } catch (error) {
      if (isTemporary(error)) return { code: "unavailable", status: 503 };
      if (isRefusal(error, "lock_lost")) return lost;
      if (isRefusal(error, "invalid") && error.refusal.field === "token") return lost;
      throw error;
    }
    // An app's key may show any of its people's tokens, so whose this is has to be checked here.
    if (holder.userId !== userId) return lost;

    // No save makes version 0, so a count of no rows cannot pass for one.
    const version = Number((await options.write(request)) ?? 0);
    if (version === 0) return { code: "stale_version", status: 409 };
    if (!Number.isSafeInteger(version)) throw new Error("saveGuard's write must give a version.");
    try {
      await doorplate.announce(fileId, { version, userId, userName: holder.userName });
    } catch (error) {
      // The data is stored. A reader who misses the news is stopped by `write` all the same.
      process.emitWarning(`Saved ${fileId}, but could not announce it: ${String(error)}`);
    }
    return version;
  }

  return async (request, response, next) => {
    try {
      const outcome = await save(request);
      if (typeof outcome === "number") {
        response.locals.version = outcome;
        next();
      } else await options.refused(request, response, outcome);
    } catch (error) {
      // Express 4 does not catch a rejected handler.
      next(error);
    }
  };
}
