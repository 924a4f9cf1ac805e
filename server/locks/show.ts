import type { FileState, Lock } from "../../client/protocol/index.ts";
import { appOf } from "../journal/events.ts";
import { iso } from "../time.ts";
import type { FileRecord, LockRow } from "./record.ts";

export const showLock = (lock: LockRow): Lock => ({
  fileId: lock.fileId,
  app: appOf(lock.space),
  kind: lock.kind,
  userId: lock.userId,
  userName: lock.userName,
  fence: lock.fence,
  note: lock.note,
  acquiredAt: iso(lock.acquiredAt),
  lastHeartbeat: iso(lock.lastHeartbeat),
  expiresAt: iso(lock.expiresAt),
  awaySince: lock.awaySince === null ? null : iso(lock.awaySince),
  turn: lock.phase === "turn" || undefined,
  via: lock.via ?? undefined,
});

export const showState = (file: FileRecord, revision: number): FileState => ({
  fileId: file.fileId,
  lock: file.lock && showLock(file.lock),
  version: file.version?.version ?? 0,
  revision,
  waiting: file.line.map(({ userId, userName, note }) => ({ userId, userName, note })),
});
