// A document's row goes straight to the driver, since every lock, save and list reads it.
import type { StepPlan } from "../../client/protocol/changes.ts";
import type { Access, TextEncoding } from "../../client/protocol/index.ts";
import { listingOf, listingRows } from "../access/listing.ts";
import { scopeOf, type Facts } from "../access/may.ts";
import type { Source } from "../db/database.ts";
import { searchText } from "../db/search-text.ts";
import { Table } from "../db/table.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import { perWrite } from "../journal/write-source.ts";
import type { Write } from "../journal/write.ts";
import type { LoadAhead } from "../locks/storage.ts";

export const fileOf = (id: string): FileKey => ({ space: DOCUMENTS, fileId: id });

/** See the model Document in prisma/schema.prisma. */
interface Row {
  id: string;
  name: string;
  searchText: string;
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
  access: string;
  steps: string | null;
}

const documentRows = new Table<Row>(
  "Document",
  {
    id: "TEXT",
    name: "TEXT",
    searchText: "TEXT",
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
  },
  ["id"],
);

export type DocumentFields = Omit<Row, "searchText" | "access" | "steps"> & {
  access: Access;
  steps: StepPlan[];
};

/** A document, with the facts that decide who may do what to it. */
export type StoredDocument = Readonly<DocumentFields & Pick<Row, "searchText"> & Facts>;

function fromRow(row: Row): StoredDocument {
  const access = JSON.parse(row.access) as Access;
  const steps = JSON.parse(row.steps ?? "[]") as StepPlan[];
  const scope = scopeOf(access, row.ownerId);
  return { ...row, access, steps, scope, inBin: row.deletedAt !== null };
}

function toRow(fields: DocumentFields): Row {
  const { name, access, steps } = fields;
  return {
    ...fields,
    searchText: searchText(name),
    access: JSON.stringify(access),
    steps: steps.length > 0 ? JSON.stringify(steps) : null,
  };
}

/** What a write has read or stored. Every change to a document goes through this file. */
const knownIn = perWrite(() => new Map<string, StoredDocument | undefined>());

function lookUp(known: Map<string, StoredDocument | undefined>, ids: Iterable<string>) {
  const keys = [...new Set(ids)].filter((id) => !known.has(id)).map((id) => ({ id }));
  for (const { id } of keys) known.set(id, undefined);
  return documentRows.lookUp(["id"], keys, (row) => known.set(row.id, fromRow(row)));
}

export const documentsAhead: LoadAhead = (source, wants) =>
  lookUp(
    knownIn(source),
    wants.filter((want) => want.judged).map((want) => want.fileId),
  );

export async function loadDocuments(source: Source, ids: Iterable<string>) {
  const known = knownIn(source);
  const lookup = lookUp(known, ids);
  if (lookup.keys.length > 0) await source.find([lookup]);
  return (id: string) => known.get(id);
}

export const loadDocument = async (source: Source, id: string) =>
  (await loadDocuments(source, [id]))(id);

const listed = (document: StoredDocument) => listingOf(document.id, document.revision, document);

export function insertDocuments({ source }: Write, all: DocumentFields[]) {
  const rows = all.map(toRow);
  const documents = rows.map(fromRow);
  source.store(documentRows.insert(rows), listingRows.insert(documents.flatMap(listed)));
  for (const document of documents) knownIn(source).set(document.id, document);
}

export async function changeDocument(
  { source }: Write,
  id: string,
  changes: Partial<Omit<DocumentFields, "id">>,
) {
  const before = await loadDocument(source, id);
  if (!before) throw new Error("A document that is not there was changed.");
  const row = toRow({ ...before, ...changes });
  const after = fromRow(row);
  source.store(
    documentRows.changes([toRow(before)], [row]),
    listingRows.changes(listed(before), listed(after)),
  );
  knownIn(source).set(id, after);
  return after;
}

export async function eraseDocument({ source }: Write, id: string) {
  await source.db.document.delete({ where: { id } });
  knownIn(source).set(id, undefined);
}
