// What must be known of a folder's inside before it is changed. Nothing here walks the tree.
import type { Access, Lock, Refusal } from "../../client/protocol/index.ts";
import { may, scopeOf } from "../access/may.ts";
import { ADMINS } from "../accounts/principals.ts";
import { sql, type Source, type Sql } from "../db/database.ts";
import { oneOf, texts } from "../db/sets.ts";
import { withAncestors, type StoredFolder } from "../documents/folder-rows.ts";
import type { Reader } from "../documents/permission.ts";
import { fileOf, loadDocument } from "../documents/rows.ts";
import { perWrite } from "../journal/write-source.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { locked } from "../locks/rules/refusals.ts";
import { forbidden, refuse } from "../refusal.ts";
import { iso } from "../time.ts";

/** By folder: the documents anywhere in it that have a lock, a line or a link that can edit. Those are few. */
export async function loadClaimed(source: Source) {
  const { provider } = source;
  const claimed = sql`SELECT "fileId" FROM "FileLock" WHERE "space" = '@documents'
    UNION ALL SELECT "fileId" FROM "Waiter" WHERE "space" = '@documents'
    UNION ALL SELECT s."documentId" FROM "EditLink" l JOIN "Sitting" s ON s."linkId" = l."id" WHERE NOT s."ended"`;
  const documents = await source.rows<{ id: string; folderId: string | null }>(
    sql`SELECT "id", "folderId" FROM "Document" WHERE "id" ${oneOf(provider, claimed)}`,
  );
  const start = texts(provider, new Set(documents.flatMap((row) => row.folderId ?? [])));
  const folders = await source.rows<{ id: string; parentId: string | null }>(
    withAncestors(source, ["id", "parentId"], start),
  );
  const parents = new Map(folders.map(({ id, parentId }) => [id, parentId]));
  const byFolder = new Map<string, string[]>();
  for (const { id, folderId } of documents) {
    for (let above = folderId; above !== null; above = parents.get(above) ?? null) {
      const inside = byFolder.get(above) ?? [];
      byFolder.set(above, inside);
      inside.push(id);
    }
  }
  return byFolder;
}

/** Read once, since a write that changes several folders grants no lock and moves nothing into them. */
const claimedIn = perWrite((): { byFolder?: Map<string, string[]> } => ({}));

export async function claimedInside({ source }: Write, folderId: string) {
  const byFolder = (claimedIn(source).byFolder ??= await loadClaimed(source));
  return byFolder.get(folderId) ?? [];
}

const BLANK: Lock = {
  fileId: "",
  kind: "edit",
  userId: "",
  userName: "",
  fence: 0,
  note: null,
  acquiredAt: iso(0),
  lastHeartbeat: iso(0),
  expiresAt: iso(0),
  awaySince: null,
};

export async function refuseIfHeldInside(write: Write, locks: Locks, who: Reader, ids: string[]) {
  const workset = locks.worksetOf(write);
  await workset.load(ids.map(fileOf));
  const held = ids.flatMap((id) => workset.apply(fileOf(id), ({ lock }) => lock) ?? []);
  const lock = held.find(({ userId }) => userId !== who.userId);
  if (!lock) return;
  const document = await loadDocument(write.source, lock.fileId);
  const refusal: Refusal<"locked"> =
    document && may(who.principals, document).read
      ? {
          ...locked(lock),
          detail: `${document.name} is locked by ${lock.userName}.`,
          name: document.name,
        }
      : { ok: false, code: "locked", detail: "A file in this folder is locked.", lock: BLANK };
  refuse({ ...refusal, cause: "held_inside" });
}

/** Names as `down` a folder and those below it that lead to access of its own, or to steps. */
const markedBelow = (
  { id }: StoredFolder,
  where = sql``,
) => sql`WITH RECURSIVE down("id", "access") AS (
  SELECT "id", "access" FROM "Folder" WHERE "id" = ${id} UNION ALL
  SELECT x."id", x."access" FROM down CROSS JOIN "Folder" x
  WHERE x."parentId" = down."id" AND x."scoped" = 1 ${where})`;

async function hasInside({ source }: Write, folder: StoredFolder, which: Sql, through?: Sql) {
  if (folder.scoped === 0) return false;
  const rows = await source.rows(sql`${markedBelow(folder, through)} SELECT 1 FROM "Document" x
    WHERE x."folderId" ${oneOf(source.provider, sql`SELECT "id" FROM down`)} AND ${which} ${through ?? sql``}
    LIMIT 1`);
  return rows.length > 0;
}

export const hasStepsInside = (write: Write, folder: StoredFolder) =>
  hasInside(write, folder, sql`x."step" IS NOT NULL`);

/** Whether a route has finished on something in it. What is in the Bin already counts only for erasing. */
export const hasSealedInside = (write: Write, folder: StoredFolder, to: "delete" | "erase") =>
  hasInside(
    write,
    folder,
    sql`x."sealedAt" IS NOT NULL`,
    to === "delete" ? sql`AND x."deletedAt" IS NULL` : undefined,
  );

/** Nobody moves, deletes or erases with a folder what they could not by itself. */
export async function requireAllInside(
  { source }: Write,
  who: Reader,
  folder: StoredFolder,
  right: "arrange" | "manage",
) {
  if (who.principals.has(ADMINS) || folder.scoped === 0) return;
  // What is in the Bin already loses nothing, until it is erased.
  const counts = right === "manage" ? sql`` : sql`AND x."deletedAt" IS NULL`;
  const rows = await source.rows<{ access: string | null }>(sql`
    ${markedBelow(folder, counts)}
    SELECT "access" FROM down UNION
    SELECT x."access" FROM "Document" x
    WHERE x."folderId" ${oneOf(source.provider, sql`SELECT "id" FROM down`)} AND x."access" IS NOT NULL ${counts}`);
  for (const { access } of rows) {
    const scope = access === null ? folder.scope : scopeOf(JSON.parse(access) as Access);
    if (may(who.principals, { ...folder, scope, around: scope })[right]) continue;
    refuse(forbidden("Something in this folder is not yours to do that to.", "closed_inside"));
  }
}
