import { may } from "../../access/may.ts";
import type { Principals } from "../../accounts/principals.ts";
import { sql, type Source } from "../../db/database.ts";
import { loadFolders, type StoredFolder } from "../../documents/folder-rows.ts";
import { nameKeyOf } from "../../documents/names.ts";
import { pathOf } from "../../documents/places.ts";
import { taggedName } from "../../folders/disk-names.ts";

export const namesInPath = (path = "") => path.split("/").filter(Boolean);

/** The folders in one, or at the top, that are not in the Bin. */
export async function foldersIn(source: Source, parentId: string | null) {
  const rows = await source.scan<{ id: string }>(sql`SELECT "id" FROM "Folder"
    WHERE "parentId" ${parentId ? sql`= ${parentId}` : sql`IS NULL`} AND "deletedAt" IS NULL`);
  const ids = rows.map(({ id }) => id);
  return ids.map(await loadFolders(source, ids)).filter((folder) => folder !== undefined);
}

/** The folder that a typed name means. Of namesakes, that is the one that `principals` may read. */
export async function folderNamed(
  source: Source,
  parent: StoredFolder | undefined,
  name: string,
  principals: Principals = new Set(),
) {
  const all = await foldersIn(source, parent?.id ?? null);
  const namesakes = all.filter((folder) => folder.nameKey === nameKeyOf(name));
  const open = namesakes.filter((folder) => may(principals, folder).read);
  const meant = open.length > 0 ? open : namesakes;
  if (meant.length <= 1) return meant[0] ?? all.find((folder) => taggedName(folder) === name);
  const choices = meant.map(
    (folder) =>
      `"${taggedName(folder)}" (managed by ${folder.scope.manage.join(", ") || "admins"})`,
  );
  throw new Error(`There are several of ${pathOf(meant[0])}. Name one: ${choices.join(", ")}.`);
}
