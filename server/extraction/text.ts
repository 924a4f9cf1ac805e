import type { Reading } from "../../client/protocol/reading.ts";
import { decodeText, type Said } from "../../client/protocol/text-file.ts";
import { unreadable } from "./unreadable.ts";

export function readText(bytes: Uint8Array, said?: Said): Reading {
  const file = decodeText(bytes as Uint8Array<ArrayBuffer>, said);
  return file ? { kind: "text", text: file.text } : unreadable("unknown_encoding");
}
