// All that the working text has to know of the two kinds of file that the page edits.
import type { Bytes } from "../content.ts";
import { kindOf } from "../kinds.ts";
import { type Encoded, encodeText, type Manner } from "../text/encode-text.ts";
import {
  decodeAs,
  decodeText,
  type Said,
  type TextFile,
} from "../../../client/protocol/text-file.ts";

/** A Word file at one moment of its editing. Each change makes a new one. */
export interface Edition {
  /** Written when first asked for, since most editions are followed by another at once. */
  bytes: () => Bytes;
  /** Readies `bytes` to be a version. Throws if a form field holds what it may not. */
  finish?: () => void;
}

export type Text = string | Edition;
export type OpenFile = TextFile | { text: Edition; encoding?: undefined };
export type Written = Pick<Encoded, "bytes"> & Partial<Encoded>;

export const isTextFile = (file: OpenFile | undefined): file is TextFile =>
  typeof file?.text === "string";

const openWord = (bytes: Bytes) => ({ text: { bytes: () => bytes } });

/** Undefined for a text whose encoding has to be asked for. */
export const openVersion = (name: string, bytes: Bytes, said: Said): OpenFile | undefined =>
  kindOf(name) === "docx" ? openWord(bytes) : decodeText(bytes, said);

export const openDraft = (base: OpenFile, bytes: Bytes): OpenFile | undefined =>
  isTextFile(base) ? decodeText(bytes, { picked: base.encoding }) : openWord(bytes);

/** A saved edition stays the same one, so that its editor keeps the caret and the undo history. */
export const openSaved = (text: Text, { bytes, encoding }: Written): OpenFile | undefined =>
  typeof text === "string" ? encoding && decodeAs(bytes, encoding) : { text };

export function write(text: Text, base: OpenFile | undefined, manner: Manner): Written {
  if (typeof text !== "string") return { bytes: text.bytes() };
  if (!isTextFile(base)) throw new Error("There is no text to save.");
  return encodeText(text, base, manner);
}
