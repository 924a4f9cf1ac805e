import { statfsSync } from "node:fs";
import { open } from "node:fs/promises";
import { isDiskFull } from "./faults.ts";

/** The disk under a database. */
export interface Disk {
  /** The bytes that can still be stored. Infinite where the disk cannot be seen. */
  room(): number;
  /** For a disk that cannot be seen: takes a little room, which `reclaim` gives up. */
  setAside?(): Promise<unknown>;
  /** Makes the room of deleted rows usable now, rather than at the database's leisure. */
  reclaim(): Promise<void>;
}

export function freeBytes(folder: string) {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

const NEARLY_NONE = 1024 * 1024;

function isFull(folder: string) {
  try {
    return freeBytes(folder) < NEARLY_NONE;
  } catch {
    return false;
  }
}

/** For a failure to write in `folder`. With no room for its index, SQLite says "disk I/O error". */
export function nameFullDisk(cause: unknown, folder: string): unknown {
  if (!(cause instanceof Error)) return cause;
  const { code = "" } = cause as NodeJS.ErrnoException;
  const full = isDiskFull(cause) || (/^SQLITE_(IOERR|CANTOPEN)/.test(code) && isFull(folder));
  return full ? new Error(`the disk that holds ${folder} is full.`, { cause }) : cause;
}

/** A new name is durable only once its folder is. Windows can neither open a folder nor needs to. */
export async function syncFolder(folder: string) {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}
