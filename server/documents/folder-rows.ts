import type { Access } from "../../client/protocol/index.ts";
import { namedBy } from "../access/listing.ts";
import { placeFacts, type Facts } from "../access/may.ts";
import { raw, sql, type Source, type Sql } from "../db/database.ts";
import { oneOf, texts } from "../db/sets.ts";
import { quoted, Table } from "../db/table.ts";
import { perWrite } from "../journal/write-source.ts";
import type { Write } from "../journal/write.ts";
import { withKeys } from "./names.ts";

/** See the model Folder in prisma/schema.prisma. */
interface Row extends ReturnType<typeof withKeys> {
  id: string;
  parentId: string | null;
  access: string | null;
  createdAt: number;
  deletedAt: number | null;
  erasedBy: string | null;
  scoped: number;
  height: number;
  route: string | null;
}

const folderRows = new Table<Row>(
  "Folder",
  {
    id: "TEXT",
    parentId: "TEXT",
    name: "TEXT",
    searchText: "TEXT",
    nameKey: "TEXT",
    sortName: "TEXT",
    access: "TEXT",
    createdAt: "BIGINT",
    deletedAt: "BIGINT",
    erasedBy: "TEXT",
    scoped: "BIGINT",
    height: "BIGINT",
    route: "TEXT",
  },
  ["id"],
);

/** A document or a folder: what has a name, a place and access. */
export interface Placed extends Facts {
  id: string;
  name: string;
  /** Null if it inherits. */
  access: Access | null;
  /** The folder that it is in. */
  folder: StoredFolder | undefined;
}

export type StoredFolder = Readonly<Omit<Row, "access"> & Placed>;

/** The folders above something, nearest first. */
export const ancestorsOf = ({ folder }: Pick<Placed, "folder">): StoredFolder[] =>
  folder ? [folder, ...ancestorsOf(folder)] : [];

/** Its own access, or that which it inherits. */
export const accessOf = ({ access, folder }: Pick<Placed, "access" | "folder">): Access =>
  access ?? (folder ? accessOf(folder) : { read: [], edit: [] });

/** What a write has read or stored. Every change to a folder goes through this file. */
const knownIn = perWrite(() => ({
  rows: new Map<string, Row>(),
  resolved: new Map<string, StoredFolder>(),
}));
type Known = ReturnType<typeof knownIn>;

function resolve(known: Known, id: string | null | undefined): StoredFolder | undefined {
  const row = known.rows.get(id ?? "");
  let stored = known.resolved.get(id ?? "");
  if (!row || stored) return stored;
  const folder = resolve(known, row.parentId);
  const access = JSON.parse(row.access ?? "null") as Access | null;
  const facts = { ...placeFacts(access, folder), inBin: row.deletedAt !== null };
  if (row.erasedBy !== null) facts.buried = true;
  known.resolved.set(
    row.id,
    (stored = { ...row, ...facts, access, folder, steps: [], step: null, run: null }),
  );
  return stored;
}

/** Selects these columns of the folders whose ids `start` selects, and of all above them. */
export const withAncestors = ({ provider }: Source, columns: readonly string[], start: Sql) =>
  sql`WITH RECURSIVE up("id") AS (${start} UNION
      SELECT (SELECT f."parentId" FROM "Folder" f WHERE f."id" = up."id") FROM up WHERE up."id" IS NOT NULL)
    SELECT ${raw(quoted(columns))} FROM "Folder" WHERE "id" ${oneOf(provider, sql`SELECT "id" FROM up`)}`;

/**
 * Loads folders with their ancestors. `expected` selects those that will be asked for, so that they
 * can be read in the same round trip as the rows that name them.
 */
export async function loadFolders(
  source: Source,
  ids: Iterable<string | null | undefined> | Promise<(string | null)[]>,
  expected?: Sql,
) {
  const known = knownIn(source);
  async function read(start: Sql) {
    const statement = withAncestors(source, folderRows.columns, start);
    for (const stored of await source.rows<Record<keyof Row, unknown>>(statement)) {
      const row = folderRows.from(stored);
      if (!known.rows.has(row.id)) known.rows.set(row.id, row);
    }
  }
  const [wanted] = await Promise.all([ids, expected && read(expected)]);
  const missing = [...new Set(wanted)].flatMap((id) => (id && !known.rows.has(id) ? id : []));
  if (missing.length > 0) await read(texts(source.provider, missing));
  return (id: string | null | undefined) => resolve(known, id);
}

export const loadFolder = async (source: Source, id: string | null | undefined) =>
  (await loadFolders(source, [id]))(id);

type Changes = Partial<
  Pick<
    StoredFolder,
    "name" | "parentId" | "access" | "createdAt" | "deletedAt" | "erasedBy" | "route"
  >
>;

export const insertFolder = (write: Write, id: string, fields: Changes & { name: string }) =>
  store(write, undefined, {
    id,
    ...withKeys(fields.name),
    parentId: fields.parentId ?? null,
    access: fields.access ? JSON.stringify(fields.access) : null,
    createdAt: fields.createdAt ?? write.now,
    deletedAt: null,
    erasedBy: null,
    scoped: 0,
    height: 0,
    route: null,
  });

export async function changeFolder(write: Write, id: string, { name, access, ...rest }: Changes) {
  await loadFolder(write.source, id);
  const former = knownIn(write.source).rows.get(id);
  if (!former) throw new Error("A folder that is not there was changed.");
  return store(write, former, {
    ...former,
    ...rest,
    ...(name !== undefined && withKeys(name)),
    ...(access !== undefined && { access: access && JSON.stringify(access) }),
  });
}

async function store(write: Write, former: Row | undefined, asked: Row) {
  const { source } = write;
  const known = knownIn(source);
  const row = { ...asked, scoped: asked.access === null ? asked.scoped : 1 };
  const parent = await loadFolder(source, row.parentId);
  source.store(folderRows.changes(former ? [former] : [], [row]));
  known.rows.set(row.id, row);
  if (former) known.resolved.clear();
  markAbove(write, parent, row);

  const folder = resolve(known, row.id) as StoredFolder;
  if (row.access !== (former?.access ?? null)) {
    const data = namedBy(folder).read.map((principal) => ({ folderId: row.id, principal }));
    if (former) await write.db.folderListing.deleteMany({ where: { folderId: row.id } });
    await write.db.folderListing.createMany({ data });
  }
  return folder;
}

/** Keeps `scoped` and `height` true of a folder and those above it, for what has come into it. */
export function markAbove(
  { source }: Write,
  folder: StoredFolder | undefined,
  inside: Pick<Row, "scoped" | "height">,
) {
  const known = knownIn(source);
  const before = ancestorsOf({ folder }).flatMap(({ id }) => known.rows.get(id) ?? []);
  const after = before.map((row, above) => {
    const scoped = Math.max(row.scoped, inside.scoped);
    const height = Math.max(row.height, inside.height + above + 1);
    if (scoped === row.scoped && height === row.height) return row;
    known.rows.set(row.id, { ...row, scoped, height });
    known.resolved.delete(row.id);
    return { ...row, scoped, height };
  });
  source.store(folderRows.changes(before, after));
}

/** What is kept for a document or a folder alike, and so has no relation to either. */
export async function forgetItem(source: Source, id: string) {
  for (const table of ['"DiskName"', '"Property"']) {
    await source.rows(sql`DELETE FROM ${raw(table)} WHERE "itemId" = ${id} RETURNING "itemId"`);
  }
}

export async function eraseFolder({ source }: Write, id: string) {
  await forgetItem(source, id);
  await source.db.folder.delete({ where: { id } });
  knownIn(source).rows.delete(id);
  knownIn(source).resolved.delete(id);
}
