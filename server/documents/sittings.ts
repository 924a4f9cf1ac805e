// A sitting is one person's reading of one document by one way. It knows the version that it read,
// the lock that it holds, and whether it was forced out. Rules ask it, and never the log.
import type { FileOnDisk } from "../../client/protocol/documents.ts";
import type { Event, Refusal } from "../../client/protocol/index.ts";
import { sql, type Db, type Prisma, type Source } from "../db/database.ts";
import { select } from "../db/select.ts";
import { Table, type AnyRow } from "../db/table.ts";
import type { Write } from "../journal/write.ts";
import { byAnyWay } from "../locks/holders.ts";
import { lossOf } from "../locks/rules/refusals.ts";
import { IDS_AT_ONCE, slicesOf } from "../slices.ts";
import { iso } from "../time.ts";

export type Way =
  /** A file on their disk that was never checked in. There is one for each version. */
  | "download"
  /** The file that they last uploaded or checked in, until they download one as new. */
  | "upload"
  /** An office program at an edit link. */
  | "link"
  /** A device on which the drive is mapped. */
  | "drive"
  /** The sum of all their ways: the version last downloaded or saved, and whether they have held it. */
  | "any";

/** A person at a document, by whichever way. */
interface Sitter {
  documentId: string;
  personId: string;
}

export type SittingKey = Sitter & { way: Way; ref: string };

interface Known extends SittingKey {
  version: number;
  at: number | null;
  fence: number | null;
  forcedOut: string | null;
  name: string | null;
}

const sittingRows = new Table<Known>(
  "Sitting",
  {
    documentId: "TEXT",
    personId: "TEXT",
    way: "TEXT",
    ref: "TEXT",
    version: "BIGINT",
    at: "BIGINT",
    fence: "BIGINT",
    forcedOut: "TEXT",
    name: "TEXT",
  },
  ["documentId", "personId", "way", "ref"],
);

const of = ({ documentId, personId }: Sitter) =>
  sql`"documentId" = ${documentId} AND "personId" = ${personId}`;

/** More than anyone could tell apart. */
const COPIES_SHOWN = 20;

const downloadOf = (sitter: Sitter, version: number): SittingKey => ({
  ...sitter,
  way: "download",
  ref: String(version),
});

const overall = ({ documentId, personId }: Sitter) => byAnyWay(documentId, personId);
export const unique = ({ documentId, personId, way, ref }: Record<keyof SittingKey, string>) => ({
  documentId_personId_way_ref: { documentId, personId, way, ref },
});
const findOverall = async (source: Source, sitter: Sitter) =>
  (await select(source, sittingRows, sql`${of(sitter)} AND "way" = 'any' AND "ref" = ''`))[0];

type State = Omit<Prisma.SittingCreateManyInput, keyof SittingKey>;

export async function noteSitting({ db }: Write, key: SittingKey, state: State) {
  await db.sitting.upsert({ where: unique(key), create: { ...key, ...state }, update: state });
}

/** Notes many sittings in one statement. It sets only these columns, so no row need be read first. */
function noterOf<Column extends "version" | "at">(...columns: Column[]) {
  const { name, types, key } = sittingRows;
  const some = Object.fromEntries([...key, ...columns].map((column) => [column, types[column]]));
  const table = new Table<AnyRow>(name, some, key);
  return ({ source }: Write, rows: (SittingKey & Record<Column, number>)[]) =>
    source.store(table.changes([], rows));
}

const noteFiles = noterOf("version", "at");
const noteVersions = noterOf("version");

/** The version that a person last downloaded or saved: the base of a check-in that states none. */
export const lastVersionOf = async (source: Source, sitter: Sitter) =>
  (await findOverall(source, sitter))?.version || null;

/** The files that a person may have of a document, newest first. A check-in is one of them. */
export async function copiesOf(source: Source, sitter: Sitter): Promise<FileOnDisk[]> {
  const rows = await select(
    source,
    sittingRows,
    sql`${of(sitter)} AND "way" IN ('download', 'upload') ORDER BY "version" DESC LIMIT ${COPIES_SHOWN}`,
  );
  return rows.map(({ version, way, at }) => ({
    version,
    way: way as FileOnDisk["way"],
    at: at === null ? null : iso(at),
  }));
}

/** Any save, whether or not it leaves its person a file. */
export const noteSave = (write: Write, sitter: Sitter, version: number) =>
  noteSitting(write, overall(sitter), { version });

/** The file that was sent, which came from the version before, is now this version. */
export async function noteUpload(write: Write, sitter: Sitter, version: number) {
  await write.db.sitting.deleteMany({ where: downloadOf(sitter, version - 1) });
  await noteSitting(write, { ...sitter, way: "upload", ref: "" }, { version, at: write.now });
}

/** The person now has a file that is, or was made from, this version. */
export const noteCopy = (write: Write, sitter: Sitter, version: number) =>
  noteSitting(write, downloadOf(sitter, version), { version, at: write.now });

/** The file that was last sent has been worked on, and is now a copy that was never checked in. */
export async function keepAsCopy(write: Write, sitter: Sitter, version: number) {
  const sent = await write.db.sitting.deleteMany({ where: { ...sitter, way: "upload", version } });
  if (sent.count > 0) await noteCopy(write, sitter, version);
}

export interface Downloaded {
  documentId: string;
  version: number;
  /** It is the document's current version. */
  current: boolean;
  /** Otherwise only its end was sent, which may or may not have completed a file. */
  whole: boolean;
}

/** A part can only make a check-in more careful: it adds a copy, and takes no other's place. */
export async function noteDownloads(write: Write, personId: string, all: Downloaded[]) {
  const { db, now: at } = write;
  const sitters = all.map((one) => ({ ...one, personId }));
  noteFiles(
    write,
    sitters.map((one) => ({ ...downloadOf(one, one.version), version: one.version, at })),
  );
  noteVersions(
    write,
    sitters.filter((one) => one.whole).map((one) => ({ ...overall(one), version: one.version })),
  );

  const among = (some: Downloaded[]) => ({
    personId,
    documentId: { in: some.map((one) => one.documentId) },
  });
  for (const version of new Set(all.map((one) => one.version))) {
    const wholes = all.filter((one) => one.version === version && one.whole);
    const parts = all.filter((one) => one.version === version && !one.whole);
    const OR = [
      { ...among(wholes), version: { lte: version } },
      { ...among(parts), version },
    ];
    await db.sitting.deleteMany({ where: { way: "upload", OR } });
    if (parts.length === 0) continue;
    const where = { ...among(parts), way: "any", version: { gt: version } };
    await db.sitting.updateMany({ where, data: { version } });
  }
  const afresh = all.filter((one) => one.whole && one.current);
  if (afresh.length === 0) return;
  const where = { ...among(afresh), way: "any", forcedOut: { not: null } };
  await db.sitting.updateMany({ where, data: { forcedOut: null } });
}

/** The person says that they no longer have what they downloaded up to then. */
export async function forgetDownloads({ db }: Write, sitter: Sitter, until: number) {
  const OR = [{ at: null }, { at: { lte: until } }];
  await db.sitting.deleteMany({ where: { ...sitter, way: "download", OR } });
}

export const hasHeld = async (source: Source, sitter: Sitter) =>
  (await findOverall(source, sitter))?.fence != null;

/**
 * A check-in may be late, but it never takes back a lock that was forced open or taken over.
 * A new lock, or a fresh download, starts afresh.
 */
export async function forcedOut(source: Source, sitter: Sitter): Promise<Refusal | undefined> {
  const stored = (await findOverall(source, sitter))?.forcedOut;
  if (!stored) return undefined;
  const event = JSON.parse(stored) as Event;
  return lossOf(event.type === "broken" ? "broken" : "replaced", event);
}

/** The sittings at these documents that could take a lock by themselves. */
export const sittersAtLinks = (db: Db, documentIds: string[]) =>
  db.sitting.findMany({
    where: { documentId: { in: documentIds }, way: "link", ended: false },
    select: { documentId: true, personId: true, linkId: true },
  });

/** Ends such sittings for good. */
export async function endSittings({ db }: Write, sitters: { linkId: string | null }[]) {
  const linkIds = sitters.flatMap((sitter) => sitter.linkId ?? []);
  for (const some of slicesOf(linkIds, IDS_AT_ONCE)) {
    const where = { linkId: { in: some } };
    await db.sitting.updateMany({ where, data: { ended: true } });
  }
}

/** Before a name goes. Whoever can no longer read the document must not learn the next one. */
export async function keepName({ db }: Write, documentId: string, name: string) {
  await db.sitting.updateMany({ where: { documentId, way: "any", name: null }, data: { name } });
}

/** The name that a person knew. None if they never sat at the document, as `keepName` then passes them by. */
export async function formerNameFor(source: Source, sitter: Sitter, nameNow?: string) {
  const overall = await findOverall(source, sitter);
  return overall ? (overall.name ?? nameNow) : undefined;
}

/** At a document's erasure. Its former holders may still send work, which needs a draft. */
export async function dropSittings({ db }: Write, documentId: string) {
  await db.sitting.deleteMany({
    where: { documentId, OR: [{ way: { not: "any" } }, { fence: null }] },
  });
}
