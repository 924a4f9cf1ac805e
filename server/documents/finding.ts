// The SQL of a list. It starts from whichever index gives the fewest rows that are not wanted.
import { isOfRuns, VACANT, type List } from "../access/listing.ts";
import { ADMINS } from "../accounts/principals.ts";
import { join, raw, sql, type Source, type Sql } from "../db/database.ts";
import { namesWith } from "../db/name-index.ts";
import { oneOf } from "../db/sets.ts";
import type { View } from "../journal/write.ts";
import { keyFrom, NEVER_DUE, NO_HOLDER, type Wanted } from "./list-query.ts";
import type { Reader } from "./permission.ts";
import * as reach from "./reach.ts";

/** One way to the documents `d`. Unless it is `inOrder`, all that it gives are read and then sorted. */
interface Way {
  from: Sql;
  where: Sql;
  inOrder?: boolean;
  /** The table whose copy of the revision and the sort key it is in order by. */
  by?: "l";
}

export const indexedList = ({ list }: Wanted): List =>
  isOfRuns(list) || list === "bin" ? list : "all";

const holderOf = (now: number) => sql`(SELECT k."userId" FROM "FileLock" k
  WHERE k."space" = '@documents' AND k."fileId" = d."id" AND k."expiresAt" + 0 > ${now})`;

const like = (pattern: string) => sql`d."searchText" LIKE ${pattern}`;

function conditionsOf({ now }: View, wanted: Wanted): Sql[] {
  const { list, folderId, words, nameKey, extensions, savedSince, status } = wanted;
  const all = [
    list === "bin" ? sql`d."deletedAt" IS NOT NULL` : sql`d."deletedAt" IS NULL`,
    folderId !== undefined && sql`d."folderId" = ${folderId}`,
    list === "top" && sql`d."folderId" IS NULL`,
    list === "steps" && sql`d."step" IS NOT NULL`,
    list === "shared" && sql`d."folderId" || '' IS NOT NULL`,
    folderId === undefined &&
      list !== "top" &&
      sql`(d."folderId" || '' IS NULL OR d."folderId" NOT IN (SELECT "id" FROM buried))`,
    ...words.map((word) => like(`%${word}%`)),
    nameKey !== undefined && sql`d."nameKey" = ${nameKey}`,
    extensions &&
      sql`(${join(
        extensions.map((end) => like(`%${end}`)),
        " OR ",
      )})`,
    savedSince !== undefined && sql`d."savedAt" + 0 >= ${savedSince}`,
    wanted.savedBefore !== undefined && sql`d."savedAt" + 0 < ${wanted.savedBefore}`,
    wanted.person !== undefined && sql`${wanted.person} IN (d."ownerId" || '', d."savedById")`,
    wanted.within !== undefined &&
      sql`d."folderId" || '' IN (${reach.foldersWithin(wanted.within)})`,
    status && sql`${holderOf(now)} IS ${raw(status === "locked" ? "NOT NULL" : "NULL")}`,
  ];
  return all.filter((condition) => typeof condition === "object");
}

/** Once it has been told that a due time has passed, nothing more is to be reminded of. */
const OVERDUE = sql`SELECT "id" AS "documentId" FROM "Document"
  WHERE "dueAt" IS NOT NULL AND "remindAt" + 0 IS NULL`;
const WITH_DISABLED = sql`SELECT "documentId" FROM "Listing" WHERE "list" = 'tasks'
  AND "principal" IN (SELECT "id" FROM "Person" WHERE "disabled" UNION ALL SELECT ${raw(`'${VACANT}'`)})`;

const SAMPLE = 200;
const COMMON = 10;

/** Words that are in many of the newest names soon fill a page. The index would give all that have them. */
async function areCommon(source: Source, words: string[]) {
  const [found] = await source.scan<{ count: bigint | string }>(sql`SELECT count(*) AS "count"
    FROM (SELECT "searchText" FROM "Document" ORDER BY "revision" DESC LIMIT ${SAMPLE}) d
    WHERE ${join(
      words.map((word) => like(`%${word}%`)),
      " AND ",
    )}`);
  return Number(found?.count) >= COMMON;
}

async function waysTo({ source, now }: View, who: Reader, wanted: Wanted): Promise<Way[]> {
  const { userId, principals } = who;
  const { list, folderId, words, sort, nameKey } = wanted;
  const through = (table: Sql, where: Sql) => ({
    from: sql`${table} CROSS JOIN "Document" d`,
    where,
  });
  const walk = (where: Sql) => ({ from: sql`"Document" d`, where, inOrder: nameKey === undefined });
  const isFew = async (rows: Sql) => (await reach.countFew(source, rows)) <= reach.FEW;

  if (list === "held") {
    const mine = sql`h."space" = '@documents' AND h."userId" = ${userId} AND h."kind" != 'program'`;
    const live = sql`h."expiresAt" + 0 > ${now}`;
    return [through(sql`"FileLock" h`, sql`${mine} AND ${live} AND d."id" = h."fileId"`)];
  }
  if (list === "recent") {
    const mine = sql`s."personId" = ${userId} AND s."way" = 'any'`;
    return [through(sql`"Sitting" s`, sql`${mine} AND d."id" = s."documentId"`)];
  }
  /** Each once, though it be listed for two principals, and each by its key. */
  const byKey = (listed: Sql) => {
    const once = sql`SELECT DISTINCT "documentId" FROM (${listed}) twice`;
    return source.provider === "sqlite"
      ? through(sql`(${once}) m`, sql`d."id" = m."documentId"`)
      : { from: sql`"Document" d`, where: sql`d."id" ${oneOf(source.provider, once)}` };
  };
  if (list === "overdue" || list === "stuck") {
    return principals.has(ADMINS) ? [byKey(list === "overdue" ? OVERDUE : WITH_DISABLED)] : [];
  }
  const indexed = indexedList(wanted);
  const seesAll = principals.has(ADMINS) && !isOfRuns(list);
  if (seesAll && list === "shared") return [];
  const listed = reach.isListedFor(principals, indexed, sql`d."id"`);
  const inherited = list === "all" || list === "steps" || list === "bin";
  const inherits = folderId === undefined ? reach.INHERITS_MINE : sql`d."access" IS NULL`;
  const orInherits = inherited ? sql`(${listed} OR (${inherits}))` : listed;
  const maybeMine = seesAll ? sql`1 = 1` : orInherits;

  if (wanted.among) {
    const { from, where } = byKey(wanted.among);
    return [{ from, where: sql`${where} AND ${maybeMine}` }];
  }
  if (words.length > 0 && !(await areCommon(source, words))) {
    const matches = sql`(${namesWith(source.provider, words)}) m`;
    return [through(matches, sql`d."revision" = m."revision" AND ${maybeMine}`)];
  }
  if (seesAll || folderId !== undefined || (list === "top" && nameKey)) return [walk(maybeMine)];

  const ways: Way[] = [];
  const own = reach.listedFor(principals, indexed);
  if (sort === "changed" || sort === "name") {
    for (const principal of principals) {
      const page = sql`l."principal" = ${principal} AND l."list" = ${indexed} AND d."id" = l."documentId"`;
      ways.push({ ...through(sql`"Listing" l`, page), inOrder: true, by: "l" });
    }
  } else ways.push(isOfRuns(list) || (await isFew(own)) ? byKey(own) : walk(listed));

  const inFolders =
    inherited && (await reach.countFew(source, reach.inheritedIds, reach.withFolders(principals)));
  if (inFolders)
    ways.push(inFolders <= reach.FEW ? reach.IN_MY_FOLDERS : walk(reach.INHERITS_MINE));
  return ways;
}

function keyOf({ source, now }: View, { sort }: Wanted, revision: Sql, by: Sql) {
  const bytewise = raw(source.provider === "postgresql" ? 'COLLATE "C"' : "");
  const holder = sql`COALESCE(${holderOf(now)}, ${NO_HOLDER}) ${bytewise}`;
  const keys = {
    name: sql`${by}."sortName"`,
    saved: sql`d."savedAt"`,
    size: sql`d."size"`,
    holder,
    due: sql`COALESCE(d."dueAt", ${raw(String(NEVER_DUE))})`,
  };
  return sort === "changed" ? revision : keys[sort];
}

/** The first documents that may be in a person's list, with their places in it. */
export async function findDocuments(view: View, who: Reader, wanted: Wanted) {
  const { sort, after, take } = wanted;
  const conditions = conditionsOf(view, wanted);
  const [way, beyond] = wanted.descending ? [raw("DESC"), raw("<")] : [raw("ASC"), raw(">")];
  const pages = (await waysTo(view, who, wanted)).map(({ from, where, inOrder, by = "d" }) => {
    const tie = inOrder ? sql`${raw(by)}."revision"` : sql`d."revision" + 0`;
    const plain = keyOf(view, wanted, tie, raw(by));
    // An expression keeps both databases off the order's own index.
    const key =
      inOrder || sort === "changed" || sort === "holder"
        ? plain
        : sql`${plain} ${raw(sort === "name" ? "|| ''" : "+ 0")}`;
    const order = sort === "changed" ? [tie] : [key, tie];
    const start = after && (sort === "changed" ? [after.revision] : [after.key, after.revision]);
    const bound = start ? [sql`(${join(order)}) ${beyond} (${join(start)})`] : [];
    return sql`SELECT * FROM (SELECT d."id", d."revision", ${key} AS "key" FROM ${from}
      WHERE ${join([where, ...conditions, ...bound], " AND ")}
      ORDER BY ${join(order.map((part) => sql`${part} ${way}`))} LIMIT ${take}) page`;
  });
  if (pages.length === 0) return [];
  const rows = await view.source.scan<{ id: string; revision: bigint | string; key: unknown }>(
    sql`${reach.withFolders(who.principals)} SELECT DISTINCT * FROM (${join(pages, " UNION ALL ")}) pages
      ORDER BY "key" ${way}, "revision" ${way} LIMIT ${take}`,
  );
  return rows.map(({ id, revision, key }) => ({
    id,
    revision: Number(revision),
    key: keyFrom(wanted, key),
  }));
}
