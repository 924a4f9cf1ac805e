import type { Write } from "./write.ts";

const SLICE = 2000;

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
