// What waits to be read. Saves have a lane of their own, so that no backlog keeps them waiting.
import { formatOf } from "../../client/protocol/file-formats.ts";
import { join, raw, sql, type Sql } from "../db/database.ts";
import { stretchFrom } from "../db/stretches.ts";
import { loadDocuments, type StoredDocument } from "../documents/rows.ts";
import { detailOf, DOCUMENTS, type EventRow } from "../journal/events.ts";
import type { Journal } from "../journal/journal.ts";
import type { View, Write } from "../journal/write.ts";
import { PART_LENGTH } from "./parts.ts";

export const LANES = ["saves", "backlog"] as const;
export type Lane = (typeof LANES)[number];

/** A larger file, or a longer text, could keep the saves behind it waiting. It goes to the head of the backlog. */
const QUICK_BYTES = 4 * 1024 * 1024;
export const QUICK_LENGTH = 100 * PART_LENGTH;

/** Writes of the index go after everyone else's. */
export const writeLast = <T>(journal: Journal, work: (write: Write) => Promise<T>) =>
  journal.write(work, { lane: "chunks" });

const enqueue = ({ db }: Write, rows: Sql, lane: Sql) =>
  db.$executeRaw`INSERT INTO "DocumentText" ("documentId", "lane", "askedAt") ${rows}
    ON CONFLICT ("documentId") DO UPDATE SET "lane" = ${lane}, "askedAt" = excluded."askedAt", "retryAt" = 0`;

/** An import gives a version the date of its file. */
const laneOf = ({ size, savedAt }: StoredDocument, { type, at }: EventRow): Lane =>
  size <= QUICK_BYTES && (type !== "committed" || savedAt >= at) ? "saves" : "backlog";

function changesText(event: EventRow) {
  const { name = "", formerName = "" } = detailOf(event);
  const sameFormat = event.type === "renamed" && formatOf(name) === formatOf(formerName);
  return event.space === DOCUMENTS && !sameFormat;
}

/** Queues the documents that these events have changed. */
export async function queueChanged(write: Write, all: EventRow[]) {
  const latest = new Map(all.filter(changesText).map((event) => [event.fileId, event]));
  const documentOf = await loadDocuments(write.source, latest.keys());
  const rows = [...latest].flatMap(([id, event]) => {
    const document = documentOf(id);
    return document ? sql`(${id}, ${laneOf(document, event)}, ${event.revision})` : [];
  });
  if (rows.length > 0) await enqueue(write, sql`VALUES ${join(rows)}`, sql`excluded."lane"`);
}

export interface Waiting {
  documentId: string;
  askedAt: number;
}

/** The newest comes first. */
export async function nextIn({ source, now }: View, lane: Lane): Promise<Waiting | undefined> {
  const [row] = await source.scan<{ documentId: string; askedAt: unknown }>(
    sql`SELECT "documentId", "askedAt" FROM "DocumentText"
      WHERE "lane" = ${raw(`'${lane}'`)} AND "retryAt" <= ${now} ORDER BY "askedAt" DESC LIMIT 1`,
  );
  return row && { ...row, askedAt: Number(row.askedAt) };
}

/** Selects its row, unless it has since been erased, changed again, or read by another node. */
export const stillWaiting = (waiting: Waiting) => ({ ...waiting, lane: { not: null } });

export const toBacklog = ({ db, now }: Write, waiting: Waiting, afterMs = 0) =>
  db.documentText.updateMany({
    where: stillWaiting(waiting),
    data: { lane: "backlog", retryAt: afterMs && now + afterMs },
  });

// A pass queues every document, in slices. Its Setting holds the id that it has reached.
const name = "searchPass";
const DOCUMENT_IDS = { table: "Document", column: "id", start: "", rows: 250 };

export const passOf = async ({ db }: View) =>
  (await db.setting.findUnique({ where: { name } }))?.value;

export const hasWork = async (view: View, lane: Lane) =>
  (lane === "backlog" && (await passOf(view)) !== undefined) ||
  (await nextIn(view, lane)) !== undefined;

/** Unlike `hasWork`, this counts what must be tried again later. */
export const hasBacklog = (view: View) =>
  hasWork({ ...view, now: Number.MAX_SAFE_INTEGER }, "backlog");

export async function startPass({ db }: Write) {
  const value = DOCUMENT_IDS.start;
  await db.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
}

export async function passOn(write: Write) {
  const from = await passOf(write);
  if (from === undefined) return;
  const { within, next } = await stretchFrom(write.source, DOCUMENT_IDS, from);
  await enqueue(
    write,
    sql`SELECT "id", 'backlog', "revision" FROM "Document" WHERE ${within}`,
    sql`COALESCE("DocumentText"."lane", 'backlog')`,
  );
  if (next === undefined) await write.db.setting.delete({ where: { name } });
  else await write.db.setting.update({ where: { name }, data: { value: next } });
}
