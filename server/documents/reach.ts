// Finds by index the documents and events that a person may read. `may` has the last word on each.
import type { Input } from "../../client/protocol/index.ts";
import type { List } from "../access/listing.ts";
import { ADMINS, type Principals } from "../accounts/principals.ts";
import { join, sql, type Source, type Sql } from "../db/database.ts";
import { namesWith } from "../db/name-index.ts";
import type { EventRow } from "../journal/events.ts";
import type { ReadEvents } from "../journal/scan.ts";
import type { View } from "../journal/write.ts";
import type { Reader } from "./permission.ts";

/** So many rows are quicker to fetch one by one than to come across in order. */
const FEW = 1000;

async function areFew(source: Source, rows: Sql) {
  const [found] = await source.scan<{ count: bigint | string }>(
    sql`SELECT count(*) AS "count" FROM (${rows} LIMIT ${FEW + 1}) found`,
  );
  return Number(found?.count) <= FEW;
}

const listedFor = (principals: Principals, list: List) =>
  sql`SELECT l."documentId" FROM "Listing" l
    WHERE l."principal" IN (${join([...principals])}) AND l."list" = ${list}`;

export interface Wanted {
  list: Input<"documents.list">["view"];
  /** Folded by `searchWords`. */
  words: string[];
  /** The revision to start below. */
  below: number;
  take: number;
}

/** The newest documents of one of a person's lists. */
export async function findDocuments({ source, now }: View, who: Reader, wanted: Wanted) {
  const { list, words, below, take } = wanted;
  const { principals } = who;
  const named = words.map((word) => sql`AND d."searchText" LIKE ${`%${word}%`}`);
  const newest = (from: Sql, where: Sql, by = sql`d."revision"`) =>
    sql`SELECT d."id", d."revision" FROM ${from} WHERE ${join([where, ...named], " ")}
      AND ${by} < ${below} ORDER BY ${by} DESC LIMIT ${take}`;
  // CROSS JOIN keeps SQLite to this order of tables, and "+ 0" both databases off the order's index.
  const unordered = sql`d."revision" + 0`;

  async function statement() {
    if (list === "held") {
      return newest(
        sql`"FileLock" k CROSS JOIN "Document" d`,
        sql`k."space" = '@documents' AND k."userId" = ${who.userId} AND k."kind" != 'program'
          AND k."expiresAt" + 0 > ${now} AND d."id" = k."fileId"`,
        unordered,
      );
    }
    const everything =
      principals.has(ADMINS) &&
      list !== "tasks" &&
      (list === "bin" ? sql`d."deletedAt" IS NOT NULL` : sql`d."deletedAt" IS NULL`);
    const matches = words.length > 0 && namesWith(source.provider, words);
    if (matches && (await areFew(source, matches))) {
      const mine = sql`EXISTS (${listedFor(principals, list)} AND l."documentId" = d."id" LIMIT 1 OFFSET 0)`;
      return newest(
        sql`(${matches}) m CROSS JOIN "Document" d`,
        sql`d."revision" = m."revision" AND ${everything || mine}`,
        unordered,
      );
    }
    if (everything) return newest(sql`"Document" d`, everything);
    const pages = [...principals].map((principal) => {
      const page = newest(
        sql`"Listing" l CROSS JOIN "Document" d`,
        sql`l."principal" = ${principal} AND l."list" = ${list} AND d."id" = l."documentId"`,
        sql`l."revision"`,
      );
      return sql`SELECT * FROM (${page}) page`;
    });
    return sql`${join(pages, " UNION ")} ORDER BY "revision" DESC LIMIT ${take}`;
  }

  const rows = await source.scan<{ id: string; revision: bigint | string }>(await statement());
  return rows.map(({ id, revision }) => ({ id, revision: Number(revision) }));
}

/**
 * Reads the documents' events for someone who is no admin. Of a few documents the log's own index
 * finds them at once, so `whole` says that no window is needed. Of many, they come thick in any window.
 */
export async function eventsInReach({ source }: View, principals: Principals, behind: number) {
  const listed = listedFor(principals, "all");
  const whole = behind > FEW && (await areFew(source, listed));
  const read: ReadEvents = ({ gte, lte }, take) => {
    const within = sql`e."space" = '@documents' AND e."revision" BETWEEN ${gte} AND ${lte}`;
    const revisions = whole
      ? sql`SELECT DISTINCT e."revision" + 0 AS "at" FROM (${listed}) d CROSS JOIN "Event" e
          WHERE e."fileId" = d."documentId" AND ${within} ORDER BY "at"`
      : sql`SELECT e."revision" FROM "Event" e WHERE ${within}
          AND EXISTS (${listed} AND l."documentId" = e."fileId" LIMIT 1 OFFSET 0) ORDER BY e."revision"`;
    return source.scan<Record<keyof EventRow, unknown>>(
      sql`SELECT * FROM "Event" WHERE "revision" IN (${revisions} LIMIT ${take}) ORDER BY "revision"`,
    );
  };
  return { read, whole };
}
