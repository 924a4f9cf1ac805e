import { fold, unfolded, wholeAt } from "../../client/protocol/matching.ts";

/** In letters. A Chinese character is as wide as two. */
const BEFORE = 28;
const LENGTH = 110;
const WIDE = /[\u2e80-\uffef]/g;
/** A snippet shows so many words' places at most. */
export const SHOWN_WORDS = 3;

/** A place near `at` that does not part an English word. */
function cutNear(text: string, at: number) {
  if (at <= 0 || at >= text.length) return Math.max(0, Math.min(at, text.length));
  const half = /[a-z\d]{1,12}$/i.exec(text.slice(Math.max(0, at - 12), at))?.[0].length ?? 0;
  return half > 0 && half < 12 && text[at] !== " " ? at - half : wholeAt(text, at);
}

export interface Place {
  /** Folded. */
  word: string;
  /** A part that holds it. */
  text: string;
  index: number;
}

/** The text around each word, in the text's order. */
export function snippetOf(places: Place[]) {
  const found = places
    .map((place) => ({ ...place, at: unfolded(place.text, fold(place.text).indexOf(place.word)) }))
    .sort((a, b) => a.index - b.index || a.at - b.at);

  function spansOf(length: number) {
    const spans: (Place & { start: number; end: number })[] = [];
    for (const { at, ...place } of found) {
      const near = place.text.slice(Math.max(0, at - BEFORE), at + BEFORE);
      const width = 1 + (near.match(WIDE)?.length ?? 0) / near.length;
      const [margin, all] = [Math.round(BEFORE / width), Math.round(length / width)];
      const start = cutNear(place.text, at - margin);
      const end = cutNear(place.text, Math.max(start + all, at + place.word.length + margin));
      const last = spans.at(-1);
      if (last?.index !== place.index || start > last.end) spans.push({ ...place, start, end });
      else if (at + place.word.length > last.end) last.end = end;
    }
    return spans;
  }

  const spans = spansOf(Math.floor(LENGTH / spansOf(LENGTH).length));
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return undefined;
  const pieces = spans.map(({ text, start, end }) => text.slice(start, end).trim());
  const before = first.index > 0 || first.start > 0 ? "…" : "";
  return before + pieces.join(" … ") + (last.end < last.text.length ? "…" : "");
}
