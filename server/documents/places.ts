// What documents and folders share: a name of their own in a folder, and the access that a place gives.
import { accessChanges } from "../../client/protocol/changes.ts";
import type { Access } from "../../client/protocol/index.ts";
import { may, whyNot } from "../access/may.ts";
import { readPolicy } from "../accounts/policy.ts";
import { sql, type Db, type Source } from "../db/database.ts";
import { invalid, refuse } from "../refusal.ts";
import { accessOf, ancestorsOf, loadFolders, type StoredFolder } from "./folder-rows.ts";
import { nameKeyOf, numbered } from "./names.ts";
import type { Reader } from "./permission.ts";
import type { StoredDocument } from "./rows.ts";
import { checkAccess, defaultAccess } from "./sharing.ts";

interface Claim {
  kind: "document" | "folder";
  /** Its own id, if it exists. */
  id?: string;
  name: string;
  folder: StoredFolder | undefined;
  /** If the name is taken, find another rather than refuse. */
  orNumbered?: boolean;
}

async function isTaken(source: Source, who: Reader, { kind, id = "", name, folder }: Claim) {
  const same = sql`"nameKey" = ${nameKeyOf(name)} AND "deletedAt" IS NULL AND "id" != ${id}`;
  if (folder) {
    const rows = await source.rows(sql`
      SELECT 1 FROM "Document" WHERE "folderId" = ${folder.id} AND ${same} UNION ALL
      SELECT 1 FROM "Folder" WHERE "parentId" = ${folder.id} AND ${same}`);
    return rows.length > 0;
  }
  if (kind === "document") return false;
  // The top is everyone's, so a refusal there must not tell of someone else's folder.
  const rows = await source.rows<{ id: string }>(
    sql`SELECT "id" FROM "Folder" WHERE "parentId" IS NULL AND ${same}`,
  );
  const ids = rows.map((row) => row.id);
  const folderOf = await loadFolders(source, ids);
  return ids.some((one) => may(who.principals, folderOf(one)).read);
}

/** The name that something gets in a place. Documents at the top may have namesakes. */
export async function claimName(source: Source, who: Reader, claim: Claim) {
  let { name } = claim;
  for (let number = 2; await isTaken(source, who, { ...claim, name }); number++) {
    if (!claim.orNumbered) refuse(invalid("name", `there is a ${name} here already`, "name_taken"));
    name = numbered(claim.name, number, claim.kind === "document");
  }
  return name;
}

/** The own access of something new in a folder. Giving it any is sharing, which takes a manager. */
export async function accessInside(db: Db, who: Reader, folder: StoredFolder, asked?: Access) {
  if (!asked) return null;
  const refusal = whyNot(who.principals, "manage", folder);
  if (refusal) refuse(refusal);
  return checkAccess(db, { ...asked, manage: asked.manage ?? accessOf(folder).manage }, accessOf(folder));
}

/**
 * A moved document's own access and owner. One from the top that was never shared takes its new
 * folder's access, and one that was keeps its own. Whoever takes one to the top becomes its owner.
 */
export async function documentAfterMove(
  db: Db,
  who: Reader,
  document: StoredDocument,
  to: StoredFolder | undefined,
): Promise<Pick<StoredDocument, "access" | "ownerId">> {
  const { access, ownerId, folder: from } = document;
  if (from && !to) return { access: accessOf(document), ownerId: who.userId };
  if (from || !to || !access) return { access, ownerId };
  const unshared = accessChanges(defaultAccess(await readPolicy(db)), access).length === 0;
  const manage = [...new Set([ownerId, ...(access.manage ?? [])])].sort();
  return { access: unshared ? null : { ...access, manage }, ownerId };
}

/** For the audit log, which only admins read. */
export const pathOf = (folder: StoredFolder | undefined) =>
  `/${ancestorsOf({ folder })
    .map(({ name }) => name)
    .reverse()
    .join("/")}`;
