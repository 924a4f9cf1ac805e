// A device's sitting at a document: what it has read, whether it has it open, and its lock.
import type { Refusal } from "../../client/protocol/index.ts";
import { may } from "../access/may.ts";
import { actorOf } from "../access/spaces.ts";
import { sql, type Sql } from "../db/database.ts";
import { select } from "../db/select.ts";
import { Table } from "../db/table.ts";
import { tokenOf } from "../documents/edit-links.ts";
import { nameKeyOf } from "../documents/names.ts";
import { fileOf, loadDocuments } from "../documents/rows.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { Actor, LockRow } from "../locks/record.ts";
import { forcedOutOf, holds } from "../locks/rules/desktop.ts";
import type { FileChange } from "../locks/rules/file-change.ts";
import { locked } from "../locks/rules/refusals.ts";
import { digest } from "../secrets.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";
import type { Act, Asked, Look } from "./act.ts";
import { isOwnerOf, ownedEnd, type Interest } from "./recognise.ts";
import {
  changeEntry,
  entriesWhere,
  entryExists,
  LITTER_MS,
  STEP_MS,
  type Entry,
} from "./scratch.ts";
import { keyOfPath, type Spot } from "./tree.ts";

/** How long after a failed save a delete is taken for the client's cleaning up. */
export const KEPT_MS = 10 * MINUTE;
/** How long a read suggests that a save may follow. */
const READ_MS = 8 * HOUR;
const RECENT = 50;

/** See the model Sitting in prisma/schema.prisma. */
interface Row extends Record<"documentId" | "personId" | "way" | "ref", string> {
  /** The version that it last read or wrote, or 0. */
  version: number;
  /** The version on which the file was opened, and the id of the owner file that keeps it open. */
  pinned: number | null;
  pinnedBy: string | null;
  holds: number;
  /** What its program knows the lock by. It opens nothing without the device's own credential. */
  token: string | null;
  /** Tells the program that locked from the device's others. Null while any of them may save. */
  lockOwner: string | null;
  /** The keys of the folder and the name under which the device knows the document. */
  path: string | null;
  name: string | null;
  readAt: number | null;
  /** A save has failed, so no delete is taken until then. */
  keptUntil: number | null;
  at: number | null;
  fence: number | null;
  refreshBy: number | null;
  witness: string | null;
}

const sittingRows = new Table<Row>(
  "Sitting",
  {
    documentId: "TEXT",
    personId: "TEXT",
    way: "TEXT",
    ref: "TEXT",
    version: "BIGINT",
    pinned: "BIGINT",
    pinnedBy: "TEXT",
    holds: "BIGINT",
    token: "TEXT",
    lockOwner: "TEXT",
    path: "TEXT",
    name: "TEXT",
    readAt: "BIGINT",
    keptUntil: "BIGINT",
    at: "BIGINT",
    fence: "BIGINT",
    refreshBy: "BIGINT",
    witness: "TEXT",
  },
  ["documentId", "personId", "way", "ref"],
);
const BLANK = Object.fromEntries(sittingRows.columns.map((name) => [name, null])) as unknown as Row;

const rowsWhere = ({ source, device }: Look, where: Sql) =>
  select(source, sittingRows, sql`"ref" = ${device.id} AND ${where}`);

export async function rowOf(look: Look, documentId: string): Promise<Row> {
  const { id: ref, personId } = look.device;
  const where = sql`"documentId" = ${documentId} AND "personId" = ${personId} AND "way" = 'drive'`;
  const [row] = await rowsWhere(look, where);
  return (
    row ?? { ...BLANK, documentId, personId, way: "drive", ref, version: 0, holds: 0, path: "" }
  );
}

export interface Sitting extends Row {
  lock: LockRow | null;
  current: number;
  holding: boolean;
  /** Its owner file lives. */
  owned: boolean;
  open: boolean;
  forcedOut: Refusal | undefined;
}

/** The real token of a sitting's latest hold. */
export const secretOf = ({ device }: Look, { documentId, holds }: Row) =>
  tokenOf({ secret: device.seed + documentId, holds });

export function applyAt<T>(
  act: Act,
  row: Row,
  rule: (file: FileChange, actor: Actor, token: string) => T,
) {
  const token = digest(secretOf(act, row));
  return act.locks.apply(act.write, { ...fileOf(row.documentId), token }, (file) =>
    rule(file, actorOf(act.who, DOCUMENTS), token),
  );
}

async function sittingFrom(act: Act, row: Row): Promise<Sitting> {
  const owned = row.pinnedBy !== null && (await entryExists(act.source, row.pinnedBy));
  return applyAt(act, row, (file, actor, token) => {
    const holding = holds(file.lock, token);
    const forcedOut = forcedOutOf(file, actor, token);
    const { lock, currentVersion: current } = file;
    return { ...row, lock, current, holding, owned, open: holding || owned, forcedOut };
  });
}

export const sittingAt = async (act: Act, documentId: string) =>
  sittingFrom(act, await rowOf(act, documentId));

/** Stores the changes, and makes them in `sitting`. */
export function note({ source }: Act, sitting: Row, changes: Partial<Row>) {
  source.store(sittingRows.changes([], [sittingRows.from(Object.assign(sitting, changes))]));
}

export const knownAs = ({ path, name }: Spot) => ({
  path: keyOfPath(path.slice(0, -1)),
  name: nameKeyOf(name),
});

export async function sittingByToken(act: Act, tokens: string[]) {
  for (const token of tokens) {
    const [row] = await rowsWhere(act, sql`"token" = ${token}`);
    if (row) return sittingFrom(act, row);
  }
  return undefined;
}

/** Someone's lock that this request may not pass. Another program of the same device counts. */
export function lockInTheWay({ who }: Act, sitting: Sitting, { tokens }: Pick<Asked, "tokens">) {
  const { lock, holding, lockOwner, token } = sitting;
  if (!lock || (lock.userId === who.userId && lock.kind === "checkout")) return undefined;
  return holding && (lockOwner === null || tokens.includes(String(token)))
    ? undefined
    : locked(lock);
}

export const interestIn = ({ now }: Look, { open, readAt }: Sitting): Interest =>
  open ? "open" : (readAt ?? 0) > now - READ_MS ? "read" : undefined;

const LATEST = sql`ORDER BY CASE WHEN COALESCE("at", 0) > COALESCE("readAt", 0) THEN "at" ELSE COALESCE("readAt", 0) END DESC`;
const TOUCHED = sql`("readAt" IS NOT NULL OR "pinned" IS NOT NULL)`;

const recent = (look: Look, where: Sql, limit = RECENT) =>
  rowsWhere(look, sql`${where} AND ${TOUCHED} ${LATEST} LIMIT ${limit}`);

/** A read goes unnoted while the database takes no writes, so a sitting's path may be an earlier one. */
async function recentBeside(look: Look, spot: Spot) {
  const rows = await recent(look, sql`"path" = ${knownAs(spot).path}`);
  const folderId = spot.parent?.folder?.id;
  if (rows.length > 0 || !folderId) return rows;
  const inFolder = await recent(
    look,
    sql`"personId" = ${look.device.personId} AND "way" = 'drive'
      AND "documentId" IN (SELECT "id" FROM "Document" WHERE "folderId" = ${folderId} AND "deletedAt" IS NULL)`,
  );
  const ids = inFolder.map(({ documentId }) => documentId);
  const documentOf = await loadDocuments(look.source, ids);
  return inFolder.filter(({ documentId }) => may(look.who.principals, documentOf(documentId)).read);
}

/** The document that a file made at this spot is most likely a save of. */
export async function workBeside(act: Act, spot: Spot, anywhere = false) {
  let rows = await recentBeside(act, spot);
  if (rows.length === 0 && anywhere) {
    rows = await rowsWhere(act, sql`"token" IS NOT NULL ${LATEST} LIMIT ${RECENT}`);
  }
  const sittings: Sitting[] = [];
  for (const row of rows) {
    if (sittings.length === 0 || row.token || row.pinnedBy)
      sittings.push(await sittingFrom(act, row));
  }
  const open = sittings.filter((sitting) => sitting.open);
  const named = open.find(({ name }) => nameKeyOf(spot.name).includes(String(name)));
  return named ?? open[0] ?? sittings.find((sitting) => interestIn(act, sitting));
}

/** The document that the device has lately read or opened at this path, whatever is there now. */
export async function knownAt(act: Act, spot: Spot) {
  const { path, name } = knownAs(spot);
  const [row] = await recent(act, sql`"path" = ${path} AND "name" = ${name}`, 1);
  if (!row) return undefined;
  const lately = Math.max(row.readAt ?? 0, row.at ?? 0) > act.now - DAY;
  return lately ? sittingFrom(act, row) : undefined;
}

/** Whether the device has had a document of this name, in whichever folder. */
export async function knowsName(act: Act, spot: Spot) {
  const named = sql`"path" IS NOT NULL AND "name" = ${knownAs(spot).name} LIMIT 1`;
  return (await rowsWhere(act, named)).length > 0;
}

/** The document of this name whose lock a request shows, though the device has since met it elsewhere. */
export async function shownAt(act: Act, spot: Spot, tokens: string[]) {
  const sitting = await sittingByToken(act, tokens);
  return sitting?.name === knownAs(spot).name ? sitting : undefined;
}

function pin(act: Act, sitting: Sitting, owner: Entry) {
  // A lock may have its pin from the owner file of a program that died. A new opening has just read.
  const keeps = sitting.holding && (sitting.readAt ?? 0) <= act.now - STEP_MS;
  note(act, sitting, { pinnedBy: owner.id, pinned: keeps ? sitting.pinned : sitting.current });
  sitting.owned = sitting.open = true;
}

/** Its name may fit several documents. A lock tells which, and otherwise all are pinned. */
export async function pinByOwner(act: Act, spot: Spot, owner: Entry) {
  const sittings: Sitting[] = [];
  // Not only what it has read: a file that the device wrote is opened from its cache.
  const fits = sql`"path" = ${knownAs(spot).path} AND "name" LIKE ${`%${ownedEnd(owner.name)}`}`;
  for (const row of await rowsWhere(act, sql`${fits} ${LATEST} LIMIT ${RECENT}`)) {
    if (isOwnerOf(owner.name, String(row.name))) sittings.push(await sittingFrom(act, row));
  }
  const free = sittings.filter((sitting) => !sitting.owned);
  const held = free.filter((sitting) => sitting.holding);
  for (const sitting of held.length > 0 ? held : free) pin(act, sitting, owner);
}

export const pinnedBy = (act: Act, spot: Spot, owner: Entry) =>
  rowsWhere(act, sql`"path" = ${knownAs(spot).path} AND "pinnedBy" = ${owner.id}`);

/** After a read or a save. The owner file may have come before it, and must last while it is used. */
export async function noteContact(act: Act, spot: Spot, sitting: Sitting, changes: Partial<Row>) {
  note(act, sitting, { ...(spot.path.length > 0 && knownAs(spot)), ...changes });
  const here = sql`"place" = ${String(spot.parent?.place)} AND "kind" = 'owner'`;
  for (const owner of await entriesWhere(act, here)) {
    if (owner.id === sitting.pinnedBy) changeEntry(act, owner, { dueAt: act.now + LITTER_MS });
    if (sitting.owned || !isOwnerOf(owner.name, spot.name)) continue;
    const unclaimed =
      owner.at > act.now - STEP_MS || (await pinnedBy(act, spot, owner)).length === 0;
    if (unclaimed) pin(act, sitting, owner);
  }
}

export async function noteRead(act: Act, spot: Spot, documentId: string, version: number) {
  const sitting = await sittingAt(act, documentId);
  const afresh = sitting.forcedOut && version === sitting.current;
  await noteContact(act, spot, sitting, {
    version: Math.max(sitting.version, version),
    readAt: act.now,
    ...(afresh && { holds: sitting.holds + 1, token: null }),
  });
}
