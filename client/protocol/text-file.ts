import { TextDecoder } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { windows1252fromString } from "@exodus/bytes/single-byte.js";
import { utf16fromString } from "@exodus/bytes/utf16.js";
import { utf8fromString } from "@exodus/bytes/utf8.js";
import type { TextEncoding } from "./text-encodings.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** Each throws at a character that it cannot hold. */
export const encoders = {
  "UTF-8": (text: string) => utf8fromString(text),
  GB18030: createMultibyteEncoder("gb18030"),
  GBK: createMultibyteEncoder("gbk"),
  Big5: createMultibyteEncoder("big5"),
  "UTF-16LE": (text: string) => utf16fromString(text, "uint8-le"),
  "UTF-16BE": (text: string) => utf16fromString(text, "uint8-be"),
  "Windows-1252": windows1252fromString,
};

export type Encoding = TextEncoding;
/** GBK is read as GB18030, of which it is the older part. */
export const encodings = Object.keys(encoders).filter((name) => name !== "GBK") as Encoding[];

export const BOM = "\uFEFF";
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

/** The encoding that the file's own byte-order mark names. */
export const markOf = (bytes: Bytes) =>
  marked.find((name) => encoders[name](BOM).every((byte, i) => bytes[i] === byte));

/** UTF-16 of plain English is also valid in the others, with a NUL beside each letter. */
function plainly(bytes: Bytes, encoding: Encoding | null | undefined) {
  const file = encoding ? decodeAs(bytes, encoding) : undefined;
  return file?.text.includes("\0") ? undefined : file;
}

/** What has been said of a text's encoding, from the surest word down. */
export interface Said {
  /** Chosen for these very bytes. */
  picked?: Encoding;
  /** Chosen for another version of the document. */
  earlier?: Encoding;
  /** The policy's, for what is not UTF-8. */
  office?: Encoding | null;
}

/** What a document's row and the policy say of one of its versions. */
export const saidOf = (
  { encoding, encodedThrough }: { encoding: Encoding | null; encodedThrough: number | null },
  version: number,
  office: Encoding | null,
): Said => ({ [encodedThrough === version ? "picked" : "earlier"]: encoding ?? undefined, office });

/** By the file's own mark or by what someone said, and never by a guess. Undefined means: ask. */
export function decodeText(bytes: Bytes, { picked, earlier, office }: Said = {}) {
  const mark = markOf(bytes);
  const certain = (mark && plainly(bytes, mark)) ?? (picked && decodeAs(bytes, picked));
  if (certain || mark) return certain;
  const [unicode, asBefore] = [plainly(bytes, "UTF-8"), plainly(bytes, earlier)];
  // Another program may have converted it since, or may not have.
  if (unicode && asBefore && unicode.text !== asBefore.text) return undefined;
  return asBefore ?? unicode ?? plainly(bytes, office);
}
