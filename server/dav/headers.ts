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

/** More than any program shows. Each costs a lookup. */
const MOST_TOKENS = 16;

/** The lock tokens that a request shows. */
export function shownTokens(request: Request) {
  const shown = [request.get("if"), request.get("lock-token")].join(" ");
  return [...new Set(shown.match(/opaquelocktoken:[\w-]{1,64}/g))].slice(0, MOST_TOKENS);
}

/** RFC 4918's `If`: lists of conditions, of which one must hold in full. Their addresses are not compared. */
export function meetsIf(request: Request, etag: string | undefined, liveTokens: string[]) {
  const header = request.get("if")?.slice(0, 8192);
  const lists = [...(header ?? "").matchAll(/<[^<>]*>|\(([^()]*)\)/g)].flatMap(
    ([, list]) => list ?? [],
  );
  const holds = (list: string) =>
    [...list.matchAll(/(Not)? *(?:<([^<>]*)>|\[([^[\]]*)\])/gi)].every(
      ([, not, token, tag]) =>
        (token === undefined ? tag?.replace(/^W\//, "") === etag : liveTokens.includes(token)) !==
        Boolean(not),
    );
  return lists.length === 0 || lists.some(holds);
}

const agentOf = (request: Request) => request.get("user-agent") ?? "";

/** Only known words are taken, as the header is the sender's to choose. */
export const knownProgramOf = (request: Request) =>
  /\b(LibreOffice|Word|Excel|PowerPoint|WPS)\b/.exec(agentOf(request))?.[1];

/** The name for the banner. */
export const programOf = (request: Request) =>
  knownProgramOf(request) ??
  (agentOf(request).includes("Microsoft") ? "Microsoft Office" : "WebDAV");

export function emptyFirstOf(request: Request) {
  const agent = agentOf(request);
  if (agent.startsWith("rclone")) return "never";
  return /Microsoft|WebDAVFS/.test(agent) ? "always" : "maybe";
}

/** Node reads a header's bytes as Latin-1, and some clients send UTF-8 unescaped. */
export const asUtf8 = (header: string) => Buffer.from(header, "latin1").toString();
