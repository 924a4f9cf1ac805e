// What it means for a word to occur in a text. The index, the snippets and the page all ask this.
// Kept free of zod so that browsers can import it cheaply.

/** PDFs have radicals in place of these characters, and NFKC leaves them. It turns ⼾ into 戶. */
const LOOKALIKES = "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳戶ς‘’‐‒–—−";
const MEANT = "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟户σ''-----";
const LOOKALIKE = new RegExp(`[${LOOKALIKES}]`, "g");

/** Ignores case, width, the kind of dash and what is invisible. */
export const fold = (text: string) =>
  text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(LOOKALIKE, (one) => MEANT.charAt(LOOKALIKES.indexOf(one)));

/** The words of a search, as typed. Quotes around them ask for nothing more. */
export const wordsIn = (search: string) =>
  [...new Set(search.split(/[\s"“”]+/))].filter((word) => fold(word) !== "");

/** Where in a text the first `length` units of its folded form end. */
export function unfolded(text: string, length: number) {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, wholeAt(text, middle))).length <= length) low = middle;
    else high = middle - 1;
  }
  return wholeAt(text, low);
}

/** The nearest place at or before `at` that does not part a surrogate pair. */
export const wholeAt = (text: string, at: number) =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;

export interface Highlight {
  start: number;
  end: number;
}

/** Where folded words occur in a short text, in order and without overlaps. */
export function highlightsIn(text: string, words: string[]): Highlight[] {
  const folded = fold(text);
  const covered = Array<string>(folded.length).fill(" ");
  for (const word of words) {
    for (let at = folded.indexOf(word); at !== -1; at = folded.indexOf(word, at + word.length))
      covered.fill("x", at, at + word.length);
  }
  return [...covered.join("").matchAll(/x+/g)]
    .map(({ 0: { length }, index }) => ({
      start: unfolded(text, index),
      end: unfolded(text, index + length),
    }))
    .filter(({ start, end }) => start < end);
}
