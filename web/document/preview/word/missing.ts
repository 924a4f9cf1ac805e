import type { Block, Paragraph } from "../../../../client/protocol/reading.ts";
import { paragraphsOf } from "../../../../client/protocol/reading-text.ts";

/** Enough to show what kind of thing is missing. Each costs a search of all that is left. */
const MOST = 20;

/** Spaces are layout, and a hyphen that may not break is a hyphen. */
const bare = (text: string) =>
  text.replace(/[\s¶\u00ad\u200b-\u200f]/g, "").replaceAll("\u2011", "-");

/** The stretches that must be painted letter for letter. An equation is laid out, and a page number is not the file's to say. */
function stretchesOf({ label = "", runs }: Paragraph) {
  const texts = runs.map(({ text, role }) => {
    if (role === "page") return "\0";
    return role === "equation" ? `\0${text.match(/[\p{L}\p{N}]/gu)?.join("\0") ?? ""}\0` : text;
  });
  return bare(label + texts.join(""))
    .split("\0")
    .filter(Boolean);
}

/** The paragraphs that these painted lines do not show whole. Painted text counts once, so a clause is not excused by its twin. */
export function missingFrom(painted: string[], blocks: Block[]) {
  const unused = new Map<string, number>();
  const lines = painted.map(bare);
  for (const line of lines) unused.set(line, (unused.get(line) ?? 0) + 1);
  const take = (line: string) => {
    const count = unused.get(line) ?? 0;
    if (count > 0) unused.set(line, count - 1);
    return count > 0;
  };
  const unmatched = [...paragraphsOf(blocks)].filter((one) => !take(stretchesOf(one).join("")));

  // What is left was split by a page break, or has something in it that is not compared.
  const rest = lines.filter(take).join("");
  const used = new Uint8Array(rest.length);
  let cursor = 0;
  function claim(stretch: string, from: number) {
    for (let at = rest.indexOf(stretch, from); at >= 0; at = rest.indexOf(stretch, at + 1)) {
      if (used.subarray(at, at + stretch.length).includes(1)) continue;
      used.fill(1, at, at + stretch.length);
      cursor = at + stretch.length;
      return true;
    }
    return false;
  }
  const missing: string[] = [];
  for (const paragraph of unmatched) {
    if (stretchesOf(paragraph).every((stretch) => claim(stretch, cursor) || claim(stretch, 0)))
      continue;
    const words = paragraph.runs.map(({ text }) => text).join("");
    if (missing.push(`${paragraph.label ?? ""} ${words}`.trim()) === MOST) break;
  }
  return missing;
}
