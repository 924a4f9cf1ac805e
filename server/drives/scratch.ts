// What only one device sees. Each entry has a time, and a fate that it meets if nothing comes first.
import { limits } from "../../client/protocol/limits.ts";
import { eraseReplaced, noBytes, receivedAgain, type Received } from "../content/content.ts";
import { sql, type Source, type Sql } from "../db/database.ts";
import { select } from "../db/select.ts";
import { Table } from "../db/table.ts";
import { nameKeyOf } from "../documents/names.ts";
import { readable, type Reader } from "../documents/permission.ts";
import type { View } from "../journal/write.ts";
import { refuse, tooLarge } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../time.ts";
import type { Act, Look } from "./act.ts";

export type Kind =
  | "litter"
  /** Says that a program has a document open. */
  | "owner"
  /** A program's temporary file, or folder. */
  | "temp"
  | "folder"
  /** May be one, or may be a real file. */
  | "file"
  /** Stands in for a new file, or for a document, until the content comes. */
  | "empty"
  /** Hides a document from its own name. */
  | "gone"
  /** A version under the name to which its document was put aside: before the save, and after. */
  | "aside"
  | "old"
  /** Remembers the name that a document has just had. It is in the place `RENAMED`. */
  | "renamed";

export type Fate = "drop" | "draft" | "publish" | "delete" | "rename";

export const RENAMED = "renamed";

/** How long a save may pause between two steps. davfs2 uploads ten seconds after a file is closed. */
export const STEP_MS = MINUTE;
/** The same, where nothing suggests a save. */
export const BRIEF_MS = 20 * SECOND;
/** How long what is most likely real is kept back. A rename follows its temporary file at once. */
export const GLANCE_MS = 10 * SECOND;
/** How long a program still finds a temporary file that is safe elsewhere. */
export const SPENT_MS = HOUR;
export const LITTER_MS = DAY;

/** See the model Scratch in prisma/schema.prisma. */
export interface Entry {
  driveId: string;
  /** A folder's id, `TOP`, `SHARED`, or the id of an entry that is a folder. */
  place: string;
  nameKey: string;
  id: string;
  name: string;
  kind: Kind;
  fate: Fate;
  at: number;
  dueAt: number;
  /** The document that it is part of a save of, and the version that this started from. */
  documentId: string | null;
  version: number;
  contentId: string | null;
  size: number;
  /** The lock that an `empty` one passes on to its document. */
  token: string | null;
  draftId: string | null;
}

export const entryRows = new Table<Entry>(
  "Scratch",
  {
    driveId: "TEXT",
    place: "TEXT",
    nameKey: "TEXT",
    id: "TEXT",
    name: "TEXT",
    kind: "TEXT",
    fate: "TEXT",
    at: "BIGINT",
    dueAt: "BIGINT",
    documentId: "TEXT",
    version: "BIGINT",
    contentId: "TEXT",
    size: "BIGINT",
    token: "TEXT",
    draftId: "TEXT",
  },
  ["driveId", "place", "nameKey"],
);

export const entriesWhere = ({ source, device }: Look, where: Sql) =>
  select(source, entryRows, sql`"driveId" = ${device.id} AND ${where}`);

export const entriesIn = (look: Look, place: string) => entriesWhere(look, sql`"place" = ${place}`);

export const entriesOf = (look: Look, documentId: string) =>
  entriesWhere(look, sql`"documentId" = ${documentId}`);

export const entryAt = async (look: Look, place: string, name: string) =>
  (await entriesWhere(look, sql`"place" = ${place} AND "nameKey" = ${nameKeyOf(name)}`))[0];

export const entryExists = async (source: Source, id: string) =>
  (await source.rows(sql`SELECT 1 FROM "Scratch" WHERE "id" = ${id}`)).length > 0;

/** A temporary file or folder that is neither used up nor safe yet. */
export const isPending = ({ kind, fate }: Entry) =>
  kind === "folder" || ((kind === "temp" || kind === "file") && fate !== "drop");

type Fields = Pick<Entry, "place" | "name" | "kind" | "fate"> & Partial<Entry>;

/** Takes the place of whatever has its name. */
export async function putEntry(act: Act, forMs: number, fields: Fields) {
  const { source, device, now } = act;
  const former = await entryAt(act, fields.place, fields.name);
  const entry: Entry = {
    id: newId(),
    documentId: null,
    version: 0,
    contentId: null,
    size: 0,
    token: null,
    draftId: null,
    ...fields,
    driveId: device.id,
    nameKey: nameKeyOf(fields.name),
    at: now,
    dueAt: now + forMs,
  };
  source.store(entryRows.changes(former ? [former] : [], [entry]));
  if (former) letGoOfContent(act, former);
  return entry;
}

export function changeEntry({ source }: Act, entry: Entry, changes: Partial<Entry>) {
  const changed = { ...entry, ...changes };
  source.store(entryRows.changes([entry], [changed]));
  return changed;
}

function letGoOfContent({ write }: Act, { contentId, size }: Entry) {
  if (contentId) eraseReplaced(write, { contentId, size });
}

export function removeEntry(act: Act, entry: Entry | undefined) {
  if (!entry) return;
  act.source.store(entryRows.changes([entry], []));
  letGoOfContent(act, entry);
}

export const contentOf = async ({ write }: Act, { contentId }: { contentId: string | null }) =>
  contentId ? ((await receivedAgain(write, [contentId]))[0] as Received) : noBytes();

/** The document of which an entry is a version, if it is one. The right to read that may have gone. */
export const originalOf = async (view: View, { kind, documentId }: Entry, who: Reader) =>
  kind === "aside" || kind === "old" ? readable(view, String(documentId), who) : undefined;

/** Litter makes way, since Finder leaves some for every file that it copies. */
export async function makeRoom(act: Act, size: number) {
  const { source, device, settings } = act;
  const used = await source.row<Record<"count" | "size", bigint | string | null>>(
    sql`SELECT count(*) AS "count", sum("size") AS "size" FROM "Scratch"
      WHERE "driveId" = ${device.id} AND "kind" NOT IN ('gone', 'aside', 'old', 'renamed')`,
  );
  const bytes = Math.max(settings.draftQuotaBytes, 2 * settings.maxUploadBytes);
  if (Number(used.size) + size > bytes) {
    refuse(tooLarge(`A drive's temporary files may take ${bytes} bytes.`, bytes));
  }
  const most = limits.scratchPerDrive;
  if (Number(used.count) < most) return;
  const [oldest] = await entriesWhere(act, sql`"kind" = 'litter' ORDER BY "at" LIMIT 1`);
  removeEntry(act, oldest ?? refuse(tooLarge(`A drive may have ${most} temporary files.`, most)));
}
