import { setImmediate } from "node:timers/promises";
import type { LockKind } from "../../client/protocol/index.ts";
import { join, sql, type Db, type Sql } from "../db/database.ts";
import { searchText, wordsOf } from "../db/search-text.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { View } from "../journal/write.ts";
import { pageOf, revisionCursor } from "../paging.ts";
import type { LockRow } from "./record.ts";
import { showLock } from "./show.ts";
import { lockRows } from "./storage.ts";

/**
 * The most locks that one statement walks. A filter has no index, which every lock command would pay
 * for, and on SQLite nothing else runs during a statement.
 */
export const WINDOW = 2000;

interface Filter {
  spaces: string[];
  kind?: LockKind;
  userId?: string;
  search?: string;
  cursor?: string | null;
  limit: number;
}

type Listed = Record<keyof LockRow, unknown> & { name: string | null };

/** Live locks, newest first. The cursor is a fence. */
export async function listLocks({ db, now }: View, filter: Filter) {
  const { spaces, kind, userId, search, cursor, limit } = filter;
  const where: Sql[] = [sql`l."expiresAt" + 0 > ${now}`];
  if (kind) where.push(sql`l."kind" = ${kind}`);
  if (userId) where.push(sql`l."userId" = ${userId}`);
  where.push(...wordsOf(search).map(matching));

  // A page from each space's stretch of the (space, fence) index, so the cost follows what is
  // shown. The "+ 0" above keeps the planner off the index of deadlines.
  const start = cursor ? revisionCursor(cursor) : Number.MAX_SAFE_INTEGER;
  const found: (LockRow & { name?: string })[] = [];
  for (const space of spaces) {
    let wanted = limit + 1;
    for await (const window of windowsBelow(db, space, start)) {
      const rows = await db.$queryRaw<Listed[]>`
        SELECT l.*, d."name" FROM "FileLock" l
        LEFT JOIN "Document" d ON l."space" = ${DOCUMENTS} AND d."id" = l."fileId"
        WHERE ${join([window, ...where], " AND ")}
        ORDER BY l."fence" DESC LIMIT ${wanted}`;
      found.push(...rows.map((row) => ({ ...lockRows.from(row), name: row.name ?? undefined })));
      wanted -= rows.length;
      if (wanted === 0) break;
    }
  }
  found.sort((a, b) => b.fence - a.fence);
  const { items, cursor: next } = pageOf(found, limit, (lock) => lock.fence);
  return { locks: items.map((lock) => ({ ...showLock(lock), name: lock.name })), cursor: next };
}

/** Conditions that cut a space's locks into runs of `WINDOW`, from high fences to low. */
async function* windowsBelow(db: Db, space: string, start: number): AsyncGenerator<Sql> {
  for (let top = start; top > 0;) {
    const [last] = await db.$queryRaw<{ fence: bigint }[]>`
      SELECT "fence" FROM "FileLock" WHERE "space" = ${space} AND "fence" < ${top}
      ORDER BY "fence" DESC LIMIT 1 OFFSET ${WINDOW - 1}`;
    const bottom = Number(last?.fence ?? 0);
    yield sql`l."space" = ${space} AND l."fence" < ${top} AND l."fence" >= ${bottom}`;
    top = bottom;
    await setImmediate();
  }
}

/** A program's names are stored as it sent them, so a word counts both as typed and folded. */
function matching(word: string): Sql {
  const patterns = [...new Set([word, word.normalize("NFKC")])].map(
    (one) => `%${one.replace(/[%_!]/g, "!$&")}%`,
  );
  const has = (column: Sql) =>
    join(
      patterns.map((pattern) => sql`lower(${column}) LIKE lower(${pattern}) ESCAPE '!'`),
      " OR ",
    );
  return sql`(${has(sql`l."userName"`)} OR ${has(sql`l."userId"`)}
    OR (d."id" IS NULL AND (${has(sql`l."fileId"`)})) OR d."id" = ${word}
    OR d."searchText" LIKE ${`%${searchText(word)}%`})`;
}
