import { statSync } from "node:fs";
import type Sqlite from "better-sqlite3";
import { freeBytes, type Disk } from "./disk.ts";

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** `walBytes` is what the WAL grows to between checkpoints. */
export function sqliteDisk(writer: Sqlite.Database, walBytes: number): Disk {
  const file = writer.name;
  const pages = writer
    .prepare<[], [number, number]>(
      `SELECT page_count * page_size, freelist_count * page_size
       FROM pragma_page_count, pragma_freelist_count, pragma_page_size`,
    )
    .raw()
    .safeIntegers(false);
  return {
    room() {
      const [all = 0, unused = 0] = (writer.open && pages.get()) || [];
      // New pages stand only in the WAL, and will take their room again at the checkpoint.
      const owed = Math.max(0, all - sizeOf(file)) + Math.max(0, walBytes - sizeOf(`${file}-wal`));
      return freeBytes(file) + unused - owed;
    },
    // Only a commit starts a checkpoint, so a WAL that cannot grow would never start over.
    reclaim: () =>
      new Promise((resolve) => {
        if (!writer.inTransaction) writer.pragma("wal_checkpoint(PASSIVE)");
        resolve();
      }),
  };
}
