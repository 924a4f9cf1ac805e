import { setImmediate } from "node:timers/promises";
import type { Db, Prisma } from "../db/database.ts";
import { eventRows, type EventRow } from "./events.ts";

/** The most of the log that one statement walks. On SQLite, nothing else runs meanwhile. */
const WINDOW = 20_000;

interface Scan {
  where: Prisma.EventWhereInput;
  order: "asc" | "desc";
  /** The revision to start beyond. */
  from: number;
  /** The most rows in one piece. */
  take: number;
}

/**
 * The matching events up to `head`, piece by piece; a piece may be empty. For filters that have no
 * index, since each index would be paid for by every lock command.
 */
export async function* scanEvents(
  db: Db,
  head: number,
  { where, order, from, take }: Scan,
): AsyncGenerator<EventRow[]> {
  const orderBy = { revision: order };
  const step = order === "asc" ? 1 : -1;
  for (let at = from; ;) {
    // Found rather than counted, because a restore leaves a vast gap in the revisions.
    const beyond = order === "asc" ? { gt: at, lte: head } : { lt: at };
    const next = await db.event.findFirst({
      where: { revision: beyond },
      orderBy,
      select: { revision: true },
    });
    if (!next) return;
    const near = Number(next.revision);
    const far = Math.min(near + step * WINDOW, head);
    const revision = { gte: Math.min(near, far), lte: Math.max(near, far) };
    const rows = await db.event.findMany({ where: { AND: [where, { revision }] }, orderBy, take });
    yield rows.map((row) => eventRows.from(row));
    at = rows.length === take ? Number(rows.at(-1)?.revision) : far;
    if (order === "asc" && at === head) return;
    await setImmediate();
  }
}
