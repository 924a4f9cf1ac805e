// The folder that is imported or exported. Names are bytes, since a disk may hold any. The calls are
// synchronous: this process serves nobody, and the thread pool's round trips cost more than the calls.
import * as fs from "node:fs";
import { sep } from "node:path";
import { getSystemErrorMap } from "node:util";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, O_DIRECTORY } = fs.constants;
const PIECE_BYTES = 1024 * 1024;
/** Linux takes a path of 4,096 bytes, and a name has up to 1,020 on a disk that counts characters. */
const LONG_PATH_BYTES = 3000;
const LAST_DATE = Date.UTC(9999, 0);

export const pathIn = (folder: Buffer, name: Buffer) =>
  Buffer.concat([folder, Buffer.from(sep), name]);

/** Lends a path to a folder that leaves room for a name, however deep the folder is. */
export async function within<T>(folder: Buffer, work: (path: Buffer) => Promise<T>) {
  if (folder.length < LONG_PATH_BYTES || process.platform !== "linux") return work(folder);
  const handle = reading(() => fs.openSync(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
  try {
    return await work(Buffer.from(`/proc/self/fd/${handle}`));
  } finally {
    fs.closeSync(handle);
  }
}

/** One file's or folder's fault, after which an import goes on. */
export class Unreadable extends Error {}

export function reading<T>(work: () => T) {
  try {
    return work();
  } catch (cause) {
    const [, words] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw words ? new Unreadable(`cannot be read: ${words}`, { cause }) : cause;
  }
}

/** Equal for as long as a file is untouched. With `ctime`, which no program can set back. */
export const stampOf = ({ size, mtimeMs, ctimeMs }: fs.Stats) => `${size} ${mtimeMs} ${ctimeMs}`;

/** A whole millisecond that was written as a fraction of a second can come back a microsecond short. */
export const dateOf = ({ mtimeMs }: fs.Stats) =>
  Math.min(Math.max(Math.floor(mtimeMs + 0.002), 0), LAST_DATE);

/** The bytes of the file that `seen` describes. Throws if it is another by the end. */
export function* piecesOf(path: Buffer, seen: fs.Stats) {
  const changed = () => new Unreadable("changed while it was being read. Run the import again");
  // It may have become a link or a pipe since.
  const handle = reading(() => fs.openSync(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK));
  try {
    for (let left = seen.size; left > 0;) {
      const piece = Buffer.allocUnsafe(Math.min(left, PIECE_BYTES));
      const length = reading(() => fs.readSync(handle, piece));
      if (length === 0) throw changed();
      left -= length;
      yield piece.subarray(0, length);
    }
    if (stampOf(reading(() => fs.fstatSync(handle))) !== stampOf(seen)) throw changed();
  } finally {
    fs.closeSync(handle);
  }
}
