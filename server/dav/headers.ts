import type { Request } from "express";
import { SECOND } from "../time.ts";

/** What LibreOffice asks for. Given less, it lets the lock run out. */
const SHORTEST_GRANT_S = 180;

/**
 * The time after which a program is told to refresh. It does so at the last moment, so this is at
 * most half of the lock's real timeout: one missed refresh then costs nothing.
 */
export function grantedSeconds(request: Request, timeoutMs: number) {
  const asked = Number(/^Second-(\d+)/i.exec(request.get("timeout") ?? "")?.[1]) || Infinity;
  return Math.min(asked, Math.max(SHORTEST_GRANT_S, Math.floor(timeoutMs / 2 / SECOND)));
}

/** The lock tokens that a request shows. A link has one file, so their conditions add nothing. */
export const shownTokens = (request: Request): string[] =>
  [request.get("if"), request.get("lock-token")].join(" ").match(/opaquelocktoken:[\w-]+/g) ?? [];

/** The name for the banner. Only known words are taken, as the header is the sender's to choose. */
export function programOf(request: Request) {
  const agent = request.get("user-agent") ?? "";
  const named = /\b(LibreOffice|Word|Excel|PowerPoint)\b/.exec(agent)?.[1];
  return named ?? (agent.includes("Microsoft") ? "Microsoft Office" : "WebDAV");
}
