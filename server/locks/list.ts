import type { LockKind } from "../../client/protocol/index.ts";
import { join, sql, type Sql } from "../db/database.ts";
import { searchText } from "../db/search-text.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { View } from "../journal/write.ts";
import { pageOf, revisionCursor } from "../paging.ts";
import type { LockRow } from "./record.ts";
import { showLock } from "./show.ts";
import { lockRows } from "./storage.ts";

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
  if (cursor) where.push(sql`l."fence" < ${revisionCursor(cursor)}`);
  if (kind) where.push(sql`l."kind" = ${kind}`);
  if (userId) where.push(sql`l."userId" = ${userId}`);
  if (search?.trim()) where.push(matching(search.trim()));

  // A page from each space's stretch of the (space, fence) index, so the cost follows what is
  // shown. The "+ 0" above keeps the planner off the index of deadlines.
  const found: (LockRow & { name?: string })[] = [];
  for (const space of spaces) {
    const rows = await db.$queryRaw<Listed[]>`
      SELECT l.*, d."name" FROM "FileLock" l
      LEFT JOIN "Document" d ON l."space" = ${DOCUMENTS} AND d."id" = l."fileId"
      WHERE l."space" = ${space} AND ${join(where, " AND ")}
      ORDER BY l."fence" DESC LIMIT ${limit + 1}`;
    found.push(...rows.map((row) => ({ ...lockRows.from(row), name: row.name ?? undefined })));
  }
  found.sort((a, b) => b.fence - a.fence);
  const { items, cursor: next } = pageOf(found, limit, (lock) => lock.fence);
  return { locks: items.map((lock) => ({ ...showLock(lock), name: lock.name })), cursor: next };
}

function matching(search: string): Sql {
  const pattern = `%${search.replace(/[%_!]/g, "!$&")}%`;
  const has = (column: Sql) => sql`lower(${column}) LIKE lower(${pattern}) ESCAPE '!'`;
  return sql`(${has(sql`l."userName"`)} OR ${has(sql`l."userId"`)}
    OR (d."id" IS NULL AND ${has(sql`l."fileId"`)}) OR d."id" = ${search}
    OR d."searchText" LIKE ${`%${searchText(search)}%`})`;
}
