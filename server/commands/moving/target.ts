// The folder that an export fills. All in it is made anew, one name at a time, so that no name can
// replace a file, follow a link or lead out of it.
import * as fs from "node:fs";
import { resolve } from "node:path";
import { taggedName, type Item } from "../../folders/disk-names.ts";
import { pathIn } from "./disk.ts";

/** How a disk says that it has this name, or takes no such name. */
const NOT_THIS_NAME = ["EEXIST", "EINVAL", "EILSEQ", "ENAMETOOLONG", "ENOENT"];
const TAGS_TRIED = 5;

export function emptyFolderAt(dir: string) {
  // It will hold everyone's files.
  fs.mkdirSync(dir, { recursive: true, mode: 0o700 });
  if (fs.readdirSync(dir).length > 0) throw new Error("It is not empty.");
  return Buffer.from(resolve(dir));
}

export const makeFile = (path: Buffer) => fs.openSync(path, "wx");
export const makeFolder = (path: Buffer) => fs.mkdirSync(path);
export const setDate = (path: Buffer, at: number) =>
  fs.utimesSync(path, new Date(at), new Date(at));

export async function writeAll(file: number, pieces: AsyncIterable<Uint8Array>) {
  for await (const piece of pieces) fs.writeFileSync(file, piece);
}

/** Bytes from the database. On Windows they could also mean a device, a stream or another folder. */
const isOneName = (bytes: Buffer) =>
  process.platform !== "win32" && !/[/\0]|^\.{0,2}$/.test(bytes.toString("latin1"));

/** Makes something under the first of its names that the disk takes. */
export function createIn<T>(
  folder: Buffer,
  { original, derived, item }: { original?: Buffer; derived: string; item: Item },
  make: (path: Buffer) => T,
) {
  const first = [...(original && isOneName(original) ? [original] : []), Buffer.from(derived)];
  for (let round = -first.length; ; round++) {
    const name = first[first.length + round] ?? Buffer.from(taggedName(item, round));
    const path = pathIn(folder, name);
    try {
      return { path, name: name.toString(), made: make(path) };
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (round === TAGS_TRIED || !NOT_THIS_NAME.includes(code)) throw error;
    }
  }
}
