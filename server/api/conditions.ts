// RFC 9110's conditional and range requests. Express's `request.fresh` will not do: it never finds a
// request fresh that says `Cache-Control: no-cache`, as fetch does with every condition.
import type { Request } from "express";
import type { Span } from "../content/content.ts";
import type { Validators } from "../documents/downloads.ts";

export const httpDate = (epochMs: number) => new Date(epochMs).toUTCString();

/** NaN for anything else, which makes every comparison false. Date.parse alone takes "1" for a date. */
const dateIn = (header = "") =>
  /\d\d:\d\d:\d\d/.test(header) ? Date.parse(header.replace(/(?<= \d{4})$/, " GMT")) : NaN;

const lists = (header: string, ...tags: string[]) =>
  header.split(",").some((tag) => ["*", ...tags].includes(tag.trim()));

/** The header whose condition on the entity tag is not met, if any. */
export function unmetTag(request: Request, etag: string) {
  const { "if-match": match, "if-none-match": noneMatch } = request.headers;
  if (match !== undefined && !lists(match, etag)) return "If-Match";
  // A proxy that compresses makes the tag weak.
  if (noneMatch !== undefined && lists(noneMatch, etag, `W/${etag}`)) return "If-None-Match";
  return undefined;
}

/** The same for a read, where a date counts in the absence of a tag. */
export function unmetCondition(request: Request, { etag, modifiedAt = NaN }: Validators) {
  const { headers } = request;
  if (!headers["if-match"] && modifiedAt > dateIn(headers["if-unmodified-since"])) {
    return "If-Unmodified-Since";
  }
  if (!headers["if-none-match"] && modifiedAt <= dateIn(headers["if-modified-since"])) {
    return unmetTag(request, etag) ?? "If-Modified-Since";
  }
  return unmetTag(request, etag);
}

/** The one part that is asked for. Several parts, or a header that makes no sense, get the whole. */
export function partAsked(
  request: Request,
  { etag, modifiedAt, size }: Validators & { size: number },
): Span | "beyond the end" | undefined {
  const { range = "" } = request.headers;
  const ifRange = request.get("if-range");
  if (request.method !== "GET" || size === 0 || !range.startsWith("bytes=")) return undefined;
  if (ifRange !== undefined && ifRange !== etag && dateIn(ifRange) !== modifiedAt) return undefined;
  // Express would refuse to give the last 500 bytes of a shorter file.
  if (Number(/^bytes=-(\d+)$/.exec(range)?.[1]) > size) return { start: 0, end: size };
  const ranges = request.range(size, { combine: true });
  if (ranges === -1) return "beyond the end";
  const [first, second] = typeof ranges === "object" ? ranges : [];
  return first && !second ? { start: first.start, end: first.end + 1 } : undefined;
}
