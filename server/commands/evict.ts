import type { Someone } from "../../client/protocol/index.ts";
import type { Prisma } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Claim } from "../locks/record.ts";
import { evict } from "../locks/rules/release.ts";
import type { Core } from "./core.ts";

interface Eviction {
  where: Prisma.FileLockWhereInput & Prisma.WaiterWhereInput;
  mustGo: (claim: Claim) => boolean;
  actor: Someone;
  reason: string;
  take?: number;
}

/** Ends matching locks and places in this same write. Says how many locks broke, and if more may match. */
export async function evictAll(
  core: Core,
  write: Write,
  { where, mustGo, actor, reason, take }: Eviction,
) {
  const before = write.events.length;
  const keys = await core.locks.loadClaimed(write, where, take);
  for (const key of keys)
    await core.locks.apply(write, key, (file) => evict(file, actor, reason, mustGo));
  const broken = write.events.slice(before).filter((event) => event.type === "broken").length;
  return { broken, more: keys.length >= (take ?? Infinity) };
}
