// A document's text is stored in parts, so that no write is long and a snippet reads little.
import { limits } from "../../client/protocol/limits.ts";
import { wholeAt } from "../../client/protocol/matching.ts";

/** About three pages of Chinese, and as much as one write may index. */
export const PART_LENGTH = 2000;
/** No word of a search is longer. */
const OVERLAP = limits.fileIdBytes;

/** A word of a search has no space in it, so only a cut elsewhere needs an overlap. */
export function* partsOf(text: string) {
  for (let at = 0; at < text.length;) {
    let end = wholeAt(text, at + PART_LENGTH);
    let next = end;
    if (end < text.length) {
      const tail = text.slice(end - OVERLAP, end);
      const space = Math.max(tail.lastIndexOf(" "), tail.lastIndexOf("\n"), tail.lastIndexOf("\t"));
      if (space === -1) next = wholeAt(text, end - OVERLAP);
      else next = end -= OVERLAP - space - 1;
    }
    // PostgreSQL can store neither NUL nor half a surrogate pair.
    const part = text.slice(at, end).replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
    if (part !== " ") yield part;
    at = next;
  }
}
