// What edit links and drives share of a desktop program's lock.
import type { Write } from "../journal/write.ts";
import type { LockRow } from "../locks/record.ts";

/** A lock as a program is shown it. Only the link that holds it is told the token. */
export interface ShownLock {
  lock: Pick<LockRow, "userName" | "ttlMs">;
  token?: string;
}

export interface Terms {
  ttlMs: number;
  via: string;
  /** The time within which the program asks to refresh. It is granted no more than its lock has. */
  refreshMs: number;
  witness: string;
}

export const nextRefresh = ({ now }: Write, lock: LockRow, { refreshMs, witness }: Terms) => ({
  fence: lock.fence,
  at: now,
  refreshBy: now + Math.min(refreshMs, lock.ttlMs),
  witness,
});
