// The rules for an editor in the browser. It is a program as in desktop.ts, but one that names its
// locks, and that makes its last save after its tab has closed.
import type { Refusal } from "../../../client/protocol/index.ts";
import type { Actor, LockRow } from "../record.ts";
import { holds, lockForProgram, yieldsTo, type Opening } from "./desktop.ts";
import type { FileChange } from "./file-change.ts";
import { locked, lockLost } from "./refusals.ts";

export interface EditorOpening extends Opening {
  /** The editor's name for its last hold. Names are reused, so they never stand for the token. */
  lockId: string | null;
  /** The fence of a lock that its person chose to take over. */
  replaces: number | null;
}

/** Unasked, it takes only a check-out that nobody is editing under: a closed tab's save may be on its way. */
export const givesWay = (lock: LockRow, userId: string, replaces: number | null) =>
  yieldsTo(lock, userId) &&
  (lock.fence === replaces || (lock.kind === "checkout" && lock.phase !== "editing"));

export function lockForEditor(
  file: FileChange,
  actor: Actor,
  opening: EditorOpening,
  terms: { ttlMs: number; via: string },
) {
  const { lock } = file;
  if (lock && !givesWay(lock, actor.userId, opening.replaces)) return locked(lock);
  return lockForProgram(file, actor, opening, terms);
}

/** Why a request that names this lock does not come from the holder. */
export function whyNotHeld(
  file: FileChange,
  actor: Actor,
  { token, lockId }: EditorOpening,
  named: string | undefined,
): Refusal | undefined {
  const { lock } = file;
  if (!lock || !holds(lock, token)) return lockLost(file, actor, token);
  return named === lockId ? undefined : locked(lock);
}
