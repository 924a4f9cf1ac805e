// A document's row goes straight to the driver, since every lock, save and list reads it.
import type { Access, TextEncoding } from "../../client/protocol/index.ts";
import { listingOf, listingRows } from "../access/listing.ts";
import { placeFacts } from "../access/may.ts";
import { sql, type Source } from "../db/database.ts";
import { oneOf, texts } from "../db/sets.ts";
import { Table } from "../db/table.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import { perWrite, WriteSource } from "../journal/write-source.ts";
import type { Write } from "../journal/write.ts";
import type { LoadAhead } from "../locks/storage.ts";
import {
  dueAtOf,
  hasFlow,
  isSealed,
  remindAtOf,
  type MaybeFlow,
  type Run,
  type Step,
} from "../workflow/run.ts";
import {
  forgetItem,
  loadFolders,
  markAbove,
  type Placed,
  type StoredFolder,
} from "./folder-rows.ts";
import { withKeys } from "./names.ts";

export const fileOf = (id: string): FileKey => ({ space: DOCUMENTS, fileId: id });

/** See the model Document in prisma/schema.prisma. */
interface Row extends ReturnType<typeof withKeys> {
  id: string;
  folderId: string | null;
  ownerId: string;
  createdAt: number;
  deletedAt: number | null;
  revision: number;
  version: number;
  size: number;
  savedAt: number;
  savedById: string;
  savedByName: string;
  step: number | null;
  stepRevision: number;
  encoding: TextEncoding | null;
  encodedThrough: number | null;
  access: string | null;
  steps: string | null;
  run: string | null;
  dueAt: number | null;
  remindAt: number | null;
  sealedAt: number | null;
}

const documentRows = new Table<Row>(
  "Document",
  {
    id: "TEXT",
    name: "TEXT",
    searchText: "TEXT",
    nameKey: "TEXT",
    sortName: "TEXT",
    folderId: "TEXT",
    ownerId: "TEXT",
    createdAt: "BIGINT",
    deletedAt: "BIGINT",
    revision: "BIGINT",
    version: "BIGINT",
    size: "BIGINT",
    savedAt: "BIGINT",
    savedById: "TEXT",
    savedByName: "TEXT",
    step: "BIGINT",
    stepRevision: "BIGINT",
    encoding: "TEXT",
    encodedThrough: "BIGINT",
    access: "TEXT",
    steps: "TEXT",
    run: "TEXT",
    dueAt: "BIGINT",
    remindAt: "BIGINT",
    sealedAt: "BIGINT",
  },
  ["id"],
);

type Parsed = "access" | "steps" | "run";
type Derived = "searchText" | "nameKey" | "sortName" | "dueAt" | "remindAt" | "sealedAt";

export type DocumentFields = Omit<Row, Parsed | Derived> & MaybeFlow & { access: Access | null };

/** A document, with the facts that decide who may do what to it. */
export type StoredDocument = Readonly<Placed & DocumentFields & Pick<Row, Derived>>;

const BLANK = {
  ...documentRows.types,
  folder: 0,
  scope: 0,
  around: 0,
  buried: 0,
  inBin: 0,
} as object;

function fromRow(row: Row, folder: StoredFolder | undefined): StoredDocument {
  const access = JSON.parse(row.access ?? "null") as Access | null;
  const steps = JSON.parse(row.steps ?? "[]") as Step[];
  const run = JSON.parse(row.run ?? "null") as Run | null;
  const { scope, around, buried } = placeFacts(access, folder, row.ownerId);
  const inBin = row.deletedAt !== null;
  // Adding to a spread copy would make each document a slow dictionary.
  return Object.assign({ ...BLANK }, row as Omit<Row, Parsed>, {
    access,
    steps,
    run,
    folder,
    scope,
    around,
    buried,
    inBin,
  });
}

const timesOf = (thing: MaybeFlow) => ({
  dueAt: hasFlow(thing) ? dueAtOf(thing) : null,
  remindAt: hasFlow(thing) ? remindAtOf(thing) : null,
  sealedAt: isSealed(thing.run) ? (thing.run?.moves.at(-1)?.at ?? 0) : null,
});

const toRow = ({ name, access, steps, run, ...rest }: Partial<DocumentFields>) => ({
  ...rest,
  ...(name !== undefined && withKeys(name)),
  ...(access !== undefined && { access: access && JSON.stringify(access) }),
  ...(steps && { steps: steps.length > 0 ? JSON.stringify(steps) : null }),
  ...(run !== undefined && { run: run && JSON.stringify(run) }),
});

/** What a write has read or stored. Every change to a document goes through this file. */
const knownIn = perWrite(() => new Map<string, Row | undefined>());

export async function loadDocuments(source: Source, wanted: Iterable<string>) {
  const known = knownIn(source);
  const ids = [...new Set(wanted)];
  const missing = ids.filter((id) => !known.has(id));
  const folderIds = () => ids.map((id) => known.get(id)?.folderId ?? null);
  for (const id of missing) known.set(id, undefined);
  const keys = missing.map((id) => ({ id }));
  const lookup = documentRows.lookUp(["id"], keys, (row) => known.set(row.id, row));
  const found = keys.length > 0 ? source.find([lookup]).then(folderIds) : folderIds();
  // Under the journal row, a second round trip would keep every node waiting.
  const { provider } = source;
  const expected =
    keys.length > 0 && provider === "postgresql" && source instanceof WriteSource
      ? sql`SELECT "folderId" FROM "Document" WHERE "id" ${oneOf(provider, texts(provider, missing))}`
      : undefined;
  const folderOf = await loadFolders(source, found, expected);
  return (id: string) => {
    const row = known.get(id);
    return row && fromRow(row, folderOf(row.folderId));
  };
}

export const loadDocument = async (source: Source, id: string) =>
  (await loadDocuments(source, [id]))(id);

export const documentsAhead: LoadAhead = (source, wants) =>
  loadDocuments(
    source,
    wants.filter((want) => want.judged).map((want) => want.fileId),
  );

function markScope(write: Write, { access, step, folder }: StoredDocument) {
  if ((access || step !== null) && folder) markAbove(write, folder, { scoped: 1, height: -1 });
}

export async function insertDocuments(write: Write, all: DocumentFields[]) {
  const { source } = write;
  const rows = all.map((fields) => ({ ...toRow(fields), ...timesOf(fields) }) as Row);
  const folderOf = await loadFolders(source, new Set(rows.map((row) => row.folderId)));
  const documents = rows.map((row) => fromRow(row, folderOf(row.folderId)));
  source.store(documentRows.insert(rows), listingRows.insert(documents.flatMap(listingOf)));
  for (const row of rows) knownIn(source).set(row.id, row);
  for (const document of documents) markScope(write, document);
}

export async function changeDocument(
  write: Write,
  id: string,
  changes: Partial<Omit<DocumentFields, "id">>,
) {
  const { source } = write;
  const before = await loadDocument(source, id);
  const former = knownIn(source).get(id);
  if (!before || !former) throw new Error("A document that is not there was changed.");
  const row = { ...former, ...toRow(changes), ...timesOf({ ...before, ...changes }) };
  const after = fromRow(row, (await loadFolders(source, [row.folderId]))(row.folderId));
  source.store(
    documentRows.changes([former], [row]),
    listingRows.changes(listingOf(before), listingOf(after)),
  );
  knownIn(source).set(id, row);
  markScope(write, after);
  return after;
}

export async function eraseDocument({ source }: Write, id: string) {
  await source.db.document.delete({ where: { id } });
  await forgetItem(source, id);
  knownIn(source).set(id, undefined);
}
