import { limits } from "../../client/protocol/limits.ts";
import type { FileKey } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import { refuse, tooLarge } from "../refusal.ts";

/** A write stores its locks at its end, so those that it has let through are counted here. */
const claimsOf = new WeakMap<Write, Map<string, Set<string>>>();

/** Refuses a person one lock more than they may have. A file that they hold already takes no room. */
export async function requireRoom(write: Write, { space, fileId }: FileKey, userId: string) {
  const claims = claimsOf.get(write) ?? new Map<string, Set<string>>();
  claimsOf.set(write, claims);
  const person = `${space}\0${userId}`;
  const files = claims.get(person) ?? (await heldFiles(write, space, userId));
  claims.set(person, files);
  if (files.size >= limits.locksPerPerson && !files.has(fileId)) {
    const detail = `A person may hold at most ${limits.locksPerPerson} locks. Let some go first.`;
    refuse(tooLarge(detail, limits.locksPerPerson, "too_many_locks"));
  }
  files.add(fileId);
}

async function heldFiles({ db, now }: Write, space: string, userId: string) {
  const rows = await db.fileLock.findMany({
    where: { userId, space, kind: { not: "program" }, expiresAt: { gt: now } },
    select: { fileId: true },
  });
  return new Set(rows.map((row) => row.fileId));
}
