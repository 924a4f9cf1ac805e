// Finds by index what a person may read. These are candidates: `may` has the last word on each.
import type { List } from "../access/listing.ts";
import type { Principals } from "../accounts/principals.ts";
import { join, sql, type Source, type Sql } from "../db/database.ts";
import type { EventRow } from "../journal/events.ts";
import type { ReadEvents } from "../journal/scan.ts";
import type { View } from "../journal/write.ts";

/** So many rows are quicker to fetch one by one than to come across in order. */
export const FEW = 1000;

/** How many rows a statement selects, counted up to one more than `FEW`. */
export async function countFew(source: Source, rows: Sql, before: Sql = sql``) {
  const [found] = await source.scan<{ count: bigint | string }>(
    sql`${before} SELECT count(*) AS "count" FROM (${rows} LIMIT ${FEW + 1}) found`,
  );
  return Number(found?.count);
}

export const listedFor = (principals: Principals, list: List) =>
  sql`SELECT l."documentId" FROM "Listing" l
    WHERE l."principal" IN (${join([...principals])}) AND l."list" = ${list}`;

/** "OFFSET" keeps PostgreSQL from turning it into a join over all that is listed. */
export const isListedFor = (principals: Principals, list: List, id: Sql) =>
  sql`EXISTS (${listedFor(principals, list)} AND l."documentId" = ${id} LIMIT 1 OFFSET 0)`;

export const foldersNaming = (principals: Principals) =>
  sql`SELECT n."folderId" FROM "FolderListing" n WHERE n."principal" IN (${join([...principals])})`;

/** Names the folders `mine`, whose access is a person's, and `buried`, which are in the Bin. */
export const withFolders = (principals: Principals) => sql`WITH RECURSIVE
  mine("id") AS (${foldersNaming(principals)} UNION
    SELECT f."id" FROM mine CROSS JOIN "Folder" f WHERE f."parentId" = mine."id" AND f."access" IS NULL),
  buried("id") AS (SELECT "id" FROM "Folder" WHERE "deletedAt" IS NOT NULL UNION
    SELECT f."id" FROM buried CROSS JOIN "Folder" f WHERE f."parentId" = buried."id")`;

/** Selects a folder and all below it. */
export const foldersWithin = (id: string) => sql`WITH RECURSIVE
  below("id") AS (SELECT CAST(${id} AS TEXT) UNION
    SELECT f."id" FROM below CROSS JOIN "Folder" f WHERE f."parentId" = below."id")
  SELECT "id" FROM below`;

/** CROSS JOIN keeps SQLite to this order of tables. */
export const IN_MY_FOLDERS = {
  from: sql`mine CROSS JOIN "Document" d`,
  where: sql`d."folderId" = mine."id" AND d."access" IS NULL`,
};
export const inheritedIds = sql`SELECT d."id" FROM ${IN_MY_FOLDERS.from} WHERE ${IN_MY_FOLDERS.where}`;
/** The same, as a test of a document that was found another way. */
export const INHERITS_MINE = sql`d."access" IS NULL AND d."folderId" || '' IN (SELECT "id" FROM mine)`;

/**
 * Reads the documents' events for someone who is no admin. Of a few documents the log's own index
 * finds them at once, so `whole` says that no window is needed. Of many, they come thick in any window.
 */
export async function eventsInReach({ source }: View, principals: Principals, behind: number) {
  const folders = withFolders(principals);
  const ids = sql`${listedFor(principals, "all")} UNION ALL ${inheritedIds}`;
  const whole = behind > FEW && (await countFew(source, ids, folders)) <= FEW;
  const read: ReadEvents = ({ gte, lte }, take) => {
    const within = sql`e."space" = '@documents' AND e."revision" BETWEEN ${gte} AND ${lte}`;
    // A short stretch is judged by `may` alone, which spares a follower the walk of their folders.
    const mine = sql`(${isListedFor(principals, "all", sql`e."fileId"`)} OR EXISTS (SELECT 1
      FROM "Document" d WHERE d."id" = e."fileId" AND ${INHERITS_MINE} LIMIT 1 OFFSET 0))`;
    const revisions = whole
      ? sql`SELECT DISTINCT e."revision" + 0 AS "at" FROM (${ids}) m CROSS JOIN "Event" e
          WHERE e."fileId" = m."documentId" AND ${within} ORDER BY "at"`
      : sql`SELECT e."revision" FROM "Event" e WHERE ${within} ${behind > FEW ? sql`AND ${mine}` : sql``}
          ORDER BY e."revision"`;
    return source.scan<Record<keyof EventRow, unknown>>(
      sql`${folders} SELECT * FROM "Event" WHERE "revision" IN (${revisions} LIMIT ${take}) ORDER BY "revision"`,
    );
  };
  return { read, whole };
}
