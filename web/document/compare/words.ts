import { diffArrays } from "diff";
import type { Run } from "../../../client/protocol/reading.ts";
import { replaced } from "./pieces.ts";

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
/** A word, a whole figure such as 7,200.50 or 5%, or else one character. */
const WORD = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}]|(?<=\d)[.,](?=\d))+%?|\S`;
const tokenPatterns = {
  exact: new RegExp(String.raw`${WORD}|\s+`, "gu"),
  loose: new RegExp(String.raw`(?:${WORD})\s*`, "gu"),
};
/** Loosely, spaces and line breaks do not count: a PDF has them where its layout put them. */
export type Spacing = keyof typeof tokenPatterns;

/** Past this many changed words, a paragraph counts as rewritten. */
const MOST_EDITS = 600;
/** So it does where less of it is left, since chance matches would only shred the two texts. */
const LEAST_KEPT = 0.35;
const SHORT = 12;

const lettersIn = (tokens: string[]) => tokens.join("").replace(/\s/g, "").length;

/** The most that can be kept, which is far quicker to learn than what is. */
function inCommon(before: string[], after: string[]) {
  const known = new Set(before);
  return after.filter((token) => known.has(token));
}

/** By word, and in Chinese by character. */
export function compareWords(before: string, after: string, spacing: Spacing = "exact"): Run[] {
  if (before === after) return replaced(before, after);
  const [old = [], next = []] = [before, after].map(
    (text): string[] => text.match(tokenPatterns[spacing]) ?? [],
  );
  const keysOf = (tokens: string[]) =>
    spacing === "exact" ? tokens : tokens.map((one) => one.trimEnd());
  const [oldKeys, nextKeys] = [keysOf(old), keysOf(next)];
  const shorter = Math.min(lettersIn(old), lettersIn(next));
  const isEnough = (kept: string[]) => shorter < SHORT || lettersIn(kept) >= LEAST_KEPT * shorter;
  const maxEditLength = MOST_EDITS + Math.min(MOST_EDITS, Math.abs(old.length - next.length));
  const parts =
    isEnough(inCommon(oldKeys, nextKeys)) && diffArrays(oldKeys, nextKeys, { maxEditLength });
  if (!parts || !isEnough(parts.flatMap((part) => (part.added || part.removed ? [] : part.value))))
    return replaced(before, after);

  const runs: Run[] = [];
  let [from, to, gone, come] = [0, 0, "", ""];
  for (const [at, { added, removed, count }] of parts.entries()) {
    const was = added ? "" : old.slice(from, (from += count)).join("");
    const is = removed ? "" : next.slice(to, (to += count)).join("");
    // A space between two changed words belongs to one change.
    const joins = at > 0 && at < parts.length - 1 && !is.trim();
    if (added || removed || joins) [gone, come] = [gone + was, come + is];
    else {
      runs.push(...replaced(gone, come), { text: is });
      [gone, come] = ["", ""];
    }
  }
  return [...runs, ...replaced(gone, come)];
}
