import { TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { utf8fromString } from "@exodus/bytes/utf8.js";
import type { Bytes } from "../content.ts";
import { changedRuns } from "./line-changes.ts";

/** Each throws at a character that it cannot hold. */
const encoders = {
  "UTF-8": (text: string) => utf8fromString(text),
  GB18030: createMultibyteEncoder("gb18030"),
  Big5: createMultibyteEncoder("big5"),
  "UTF-16LE": (text: string) => utf16fromString(text, "uint8-le"),
  "UTF-16BE": (text: string) => utf16fromString(text, "uint8-be"),
  "Windows-1252": windows1252fromString,
};

export type Encoding = keyof typeof encoders;
export const encodings = Object.keys(encoders) as Encoding[];

const BOM = "\uFEFF";
const LINE_END = /\r\n?|\n/g;
const marked = ["UTF-8", "UTF-16LE", "UTF-16BE", "GB18030"] as const;

export interface TextFile {
  /** With `\n` between lines and no byte-order mark. */
  text: string;
  encoding: Encoding;
  bom: boolean;
  /** What ends each line but the last. */
  ends: string[];
  bytes: Bytes;
}

/** Undefined unless every byte is text in this encoding. */
export function decodeAs(bytes: Bytes, encoding: Encoding): TextFile | undefined {
  let whole;
  try {
    whole = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
  const bom = whole.startsWith(BOM);
  const text = whole.slice(bom ? 1 : 0).replace(LINE_END, "\n");
  return { text, encoding, bom, ends: whole.match(LINE_END) ?? [], bytes };
}

/** By the file's own byte-order mark, else as UTF-8, else as the person picked. Never by a guess. */
export function decodeText(bytes: Bytes, picked?: Encoding): TextFile | undefined {
  const declared = marked.find((name) => encoders[name](BOM).every((byte, i) => bytes[i] === byte));
  const evident = decodeAs(bytes, declared ?? "UTF-8");
  // UTF-16 of plain English is also valid UTF-8, with a NUL beside each letter.
  if (evident && !evident.text.includes("\0")) return evident;
  return picked && decodeAs(bytes, picked);
}

/** The line end that most lines have, which new lines get. */
function usualEnd({ ends }: TextFile): string {
  const count = (end: string) => ends.filter((other) => other === end).length;
  return ["\n", "\r\n", "\r"].reduce((best, end) => (count(end) > count(best) ? end : best));
}

/** The bytes of each line without its end. Big5 and GB18030 spell some characters in two ways. */
function storedLines({ bytes, encoding, bom, ends }: TextFile): Bytes[] {
  let at = bom ? encoders[encoding](BOM).length : 0;
  const lines = ends.map((end) => {
    const line = bytes.subarray(at, bytes.indexOf(end.charCodeAt(0), at));
    at += line.length + end.length;
    return line;
  });
  return [...lines, bytes.subarray(at)];
}

/** For each of `lines`, the number that it had, or that the line it replaces had, or -1. */
function originsOf(lines: string[], formerLines: string[]): number[] {
  const runs = changedRuns(formerLines, lines);
  let [next, shift] = [0, 0];
  return lines.map((_, at) => {
    let run = runs[next];
    for (; run && run.to <= at; run = runs[++next]) shift = run.formerTo - run.to;
    const inserted = run && at >= run.from && at + shift >= run.formerTo;
    return inserted ? -1 : at + shift;
  });
}

function join(parts: Uint8Array[]): Bytes {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** Undefined if the bytes would not read back as `text`. */
function encodeExactly(text: string, encoding: Encoding): Bytes | undefined {
  try {
    const bytes = encoders[encoding](text);
    const readBack = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
    return readBack === text ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export interface Encoded {
  bytes: Bytes;
  /** A character that the file's encoding cannot hold. `bytes` is then UTF-8, marked as such. */
  lacks?: string;
}

/** `text` in the manner of the file that it came from. An unedited line keeps its very bytes. */
export function encodeText(text: string, former: TextFile): Encoded {
  const { encoding } = former;
  const lines = text.split("\n");
  const formerLines = former.text.split("\n");
  const origins = originsOf(lines, formerLines);
  const usual = usualEnd(former);
  const ends = origins.slice(0, -1).map((origin) => former.ends[origin] ?? usual);
  for (const [at, end] of ends.entries()) {
    // Around an empty line, a lone CR and an LF would read as one line end.
    if (end === "\n" && ends[at - 1] === "\r" && !lines[at]) ends[at] = "\r\n";
  }
  const whole = lines.map((line, at) => line + (ends[at] ?? "")).join("");
  const mark = former.bom ? BOM : "";
  // Half of a surrogate pair is no character, and the only thing that Unicode cannot hold.
  const unicode = (mark + whole).replace(/\p{Cs}/gu, "\uFFFD");
  if (encoding.startsWith("UTF")) return { bytes: encoders[encoding](unicode) };

  const stored = storedLines(former);
  const parts: Uint8Array[] = [encoders[encoding](mark)];
  for (const [at, line] of lines.entries()) {
    const origin = origins[at] ?? -1;
    const bytes = formerLines[origin] === line ? stored[origin] : encodeExactly(line, encoding);
    if (!bytes) {
      const lacks = Array.from(line).find((character) => !encodeExactly(character, encoding));
      return { bytes: new TextEncoder().encode(BOM + whole), lacks: lacks ?? line };
    }
    parts.push(bytes, encoders[encoding](ends[at] ?? ""));
  }
  return { bytes: join(parts) };
}
