import { guestId } from "../../client/protocol/guest.ts";
import type { Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import type { Prisma } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Claim } from "./record.ts";
import { evict, releaseFor } from "./rules/release.ts";
import type { Locks } from "./locks.ts";

interface Eviction {
  where: Prisma.FileLockWhereInput & Prisma.WaiterWhereInput;
  mustGo: (claim: Claim) => boolean;
  actor: Someone;
  reason: string;
  take?: number;
}

/** Ends matching locks and places in this same write. Says how many locks broke, and if more may match. */
export async function evictAll(
  locks: Locks,
  write: Write,
  { where, mustGo, actor, reason, take }: Eviction,
) {
  const before = write.events.length;
  const keys = await locks.loadClaimed(write, where, take);
  for (const key of keys)
    await locks.apply(write, key, (file) => evict(file, actor, reason, mustGo));
  const broken = write.events.slice(before).filter((event) => event.type === "broken").length;
  return { broken, more: keys.length >= (take ?? Infinity) };
}

/** Releases what a person's pages were editing under sign-ins that this same write ends. */
export async function releaseSignIns(locks: Locks, write: Write, userId: string, ids: string[]) {
  if (ids.length === 0) return;
  const ended = new Set<string | null>(ids);
  // By person, which has an index. A desktop program goes by its link, not by a sign-in.
  const where = { userId: { in: [userId, guestId(userId)] }, kind: { not: "program" } };
  const isGone = (claim: Claim) => ended.has(claim.keyId) && claim.via === null;
  for (const key of await locks.loadClaimed(write, where)) {
    await locks.apply(write, key, (file) => releaseFor(file, stockReasons.signedOut, isGone));
  }
}
