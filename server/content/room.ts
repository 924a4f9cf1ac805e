import { statfs } from "node:fs/promises";
import { DISK_FULL, refuse } from "../refusal.ts";
import { pruneContent, type Stores } from "./erasing.ts";
import type { Location } from "./location.ts";
import type { Place } from "./rows.ts";

const MIB = 1024 * 1024;
/** Typing, and most letters. */
export const SMALL_BYTES = MIB;
/** What a small file must leave, for locks, deletes and the log. */
const LAST_RESERVE = 4 * MIB;
/** What a larger one must leave, for those and for small files. */
const RESERVE = 16 * MIB;
/** A folder store may share its disk with SQLite. */
const WAL_BYTES = 8 * MIB;

/** Keeps uploads from taking the last of a disk. */
export class Room {
  /** Bytes that have been let in, and are not yet on the disk. */
  #promised = 0;

  constructor(private readonly contents: Stores & { location(): Promise<Location | undefined> }) {}

  /** Infinite where the disk cannot be seen. */
  async left(place: Place) {
    if (place === "database") return this.contents.journal.database.disk.room();
    const folder = (await this.contents.location())?.folder;
    if (!folder) return Infinity;
    const { bavail, bsize } = await statfs(folder);
    return bavail * bsize - WAL_BYTES;
  }

  async isShort() {
    const inStore = await this.left("store").catch(() => Infinity);
    return Math.min(inStore, await this.left("database")) < RESERVE;
  }

  /** Refuses unless `bytes` more will fit, of a file of `size`. Call the result once they are written. */
  async claim(place: Place, bytes: number, size: number) {
    const needed = bytes + (size > SMALL_BYTES ? RESERVE : LAST_RESERVE);
    while ((await this.left(place)) - this.#promised < needed) {
      if (!(await pruneContent(this.contents, true))) refuse(DISK_FULL);
    }
    this.#promised += bytes;
    return () => void (this.#promised -= bytes);
  }

  /** For a database that has said that it is full. Says whether there was anything to erase. */
  async make() {
    let erased = false;
    while (await pruneContent(this.contents, true)) erased = true;
    await this.contents.journal.database.disk.reclaim();
    return erased;
  }
}
