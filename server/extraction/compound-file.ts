import WordExtractor from "word-extractor";
import type { Reading } from "../../client/protocol/reading.ts";
import { unreadable } from "./unreadable.ts";

const SECTOR_BYTES = 64;
const ENCRYPTED = 0x100;

/** By the flags in Word's header, which starts a sector. The library would read on, and give noise. */
function hasPassword(bytes: Buffer) {
  for (let at = 512; at + SECTOR_BYTES <= bytes.length; at += SECTOR_BYTES) {
    const isHeader = bytes.readUInt16LE(at) === 0xa5ec && bytes.readUInt16LE(at + 2) < 0x200;
    if (isHeader) return (bytes.readUInt16LE(at + 10) & ENCRYPTED) !== 0;
  }
  return false;
}

/** The container of .doc and .wps, and of any newer file that has a password. */
export async function readCompoundFile(bytes: Buffer): Promise<Reading> {
  const holds = (stream: string) => bytes.includes(`${stream}\0`, 0, "utf16le");
  if (holds("EncryptedPackage") || hasPassword(bytes)) return unreadable("encrypted");
  if (!holds("WordDocument")) return unreadable(holds("Root Entry") ? "unsupported" : "damaged");
  const file = await new WordExtractor().extract(bytes);
  const asTyped = { filterUnicode: false } as never;
  const parts = [
    file.getBody.bind(file),
    file.getTextboxes.bind(file),
    file.getFootnotes.bind(file),
    file.getEndnotes.bind(file),
    file.getHeaders.bind(file),
    file.getAnnotations.bind(file),
  ].map((get: (options: never) => string) => get(asTyped).trim());
  return { kind: "text", text: parts.filter(Boolean).join("\n") };
}
