import type { Journal } from "../journal/journal.ts";
import { DISK_FULL, refuse } from "../refusal.ts";
import { pruneContent } from "./erasing.ts";

const MIB = 1024 * 1024;
/** Typing, and most letters. */
export const SMALL_BYTES = MIB;
/** What a small file must leave, for locks, deletes and the log. */
const LAST_RESERVE = 4 * MIB;
/** What a larger one must leave, for those and for small files. */
const RESERVE = 16 * MIB;

export const isPressed = ({ database }: Journal) => database.disk.room() < RESERVE;

/** Refuses unless `bytes` more will fit, of a file that has `size` in all. */
export async function requireRoom(journal: Journal, bytes: number, size: number) {
  const needed = bytes + (size > SMALL_BYTES ? RESERVE : LAST_RESERVE);
  while (journal.database.disk.room() < needed) {
    if (!(await pruneContent(journal, true))) refuse(DISK_FULL);
  }
}
