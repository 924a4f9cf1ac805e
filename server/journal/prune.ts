import { DAY } from "../time.ts";
import type { Write } from "./write.ts";

const SLICE = 2000;

/** From one pruning to the next. A longer gap is a server that was put away, or a wrong clock. */
const LEAP_MS = 90 * DAY;
/** Time for someone to notice a wrong date. */
const PROBATION_MS = 7 * DAY;

const name = "clock";

/** Notes the time, and says whether to erase history by it. A clock that has leapt must last first. */
export async function believesClock({ db, now }: Write): Promise<boolean> {
  const row = await db.setting.findUnique({ where: { name } });
  const known = JSON.parse(row?.value ?? "{}") as { believed?: number; leapt?: number };
  const { believed = now } = known;
  // A second leap starts a probation of its own.
  const leapt = Math.abs(now - (known.leapt ?? -Infinity)) > LEAP_MS ? now : Number(known.leapt);
  const believes = now - believed <= LEAP_MS || now - leapt >= PROBATION_MS;
  const value = JSON.stringify(believes ? { believed: now } : { believed, leapt });
  await db.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
  return believes;
}

/** Erases a slice of the oldest events, and says whether more may be due. */
export async function pruneEvents(write: Write, keepMs: number): Promise<boolean> {
  // By position rather than by an index on time, which every lock command would have to pay for.
  const oldest = await write.db.event.findMany({
    select: { revision: true, at: true },
    orderBy: { revision: "asc" },
    take: SLICE,
  });
  const firstKept = oldest.findIndex((event) => event.at > write.now - keepMs);
  const last = firstKept === -1 ? oldest.at(-1) : oldest[firstKept - 1];
  if (!last) return false;
  await write.db.event.deleteMany({ where: { revision: { lte: last.revision } } });
  write.prunedThrough = Math.max(write.prunedThrough, Number(last.revision));
  return firstKept === -1;
}
