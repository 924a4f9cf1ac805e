import { isUtf8 } from "node:buffer";
import { readdirSync } from "node:fs";
import { limits } from "../../../client/protocol/limits.ts";
import { extensionOf, nameKeyOf } from "../../documents/names.ts";
import { reading } from "./disk.ts";

/** A name in a folder on the disk. */
export interface Entry {
  bytes: Buffer;
  /** As Doorplate can take it. */
  name: string;
  /** Another in its folder differs from it only in letter case or composition. */
  twin: boolean;
}

const escaped = (bytes: Buffer) => bytes.toString("hex").toUpperCase().replace(/../g, "%$&");

/** Composed, as everyone but a Mac types it. What a name may not hold is written as in a URL. */
function nameFor(bytes: Buffer) {
  const text = isUtf8(bytes)
    ? bytes.toString().normalize()
    : bytes
        .toString("latin1")
        .replace(/[\x80-\xff]/g, (one) => escaped(Buffer.from(one, "latin1")));
  const name = text.replace(/[\p{Cc}\\]|^\s+$/gu, (some) => escaped(Buffer.from(some)));
  if (name.length <= limits.documentNameLength) return name;
  const end = extensionOf(name);
  return name.slice(0, limits.documentNameLength - end.length).replace(/\p{Cs}$/u, "") + end;
}

/** Those whose names need no change come first, so that they keep them. */
export function entriesIn(folder: Buffer): Entry[] {
  const names = reading(() => readdirSync(folder, "buffer")).sort((a, b) => a.compare(b));
  const counts = new Map<string, number>();
  const all = names.map((bytes) => {
    const name = nameFor(bytes);
    const key = nameKeyOf(name);
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { bytes, name, key, changed: Number(!bytes.equals(Buffer.from(name))) };
  });
  return all
    .sort((a, b) => a.changed - b.changed)
    .map(({ bytes, name, key }) => ({ bytes, name, twin: counts.get(key) !== 1 }));
}
