// The one rule for names where a file system needs them legal and unique: in a zip and an export.
import { hash } from "node:crypto";
import { may } from "../access/may.ts";
import type { Principals } from "../accounts/principals.ts";
import { sql, type Source } from "../db/database.ts";
import { loadFolders, type StoredFolder } from "../documents/folder-rows.ts";
import { extensionOf, nameKeyOf } from "../documents/names.ts";
import { loadDocuments, type StoredDocument } from "../documents/rows.ts";
import { giveWay } from "../turns.ts";

export type Item = StoredDocument | StoredFolder;
export const isDocument = (item: Item) => "version" in item;

const NAME_BYTES = 255;
const TAG_LENGTH = 8;
const SLICE = 100;

/** What Windows refuses or drops, which covers `.`, `..` and all that macOS and Linux refuse. */
const ILLEGAL = /[\p{Cc}<>:"/\\|?*]|[. ]$/gu;
const DEVICE = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;

const legal = (name: string) => name.replace(ILLEGAL, "_").replace(DEVICE, "$&_");

export const isLegalOnDisk = (name: string) =>
  legal(name) === name && Buffer.byteLength(name) <= NAME_BYTES;

/** `report (3fa85c1e).docx`. The tag comes from the id, so nothing around the item changes it. */
export function taggedName(item: Item, round = 0) {
  const name = legal(item.name);
  const extension = isDocument(item) ? extensionOf(name) : "";
  const end = ` (${hash("sha256", `${item.id} ${round}`).slice(0, TAG_LENGTH)})${extension}`;
  const room = new Uint8Array(NAME_BYTES - Buffer.byteLength(end));
  const stem = name.slice(0, name.length - extension.length);
  return stem.slice(0, new TextEncoder().encodeInto(stem, room).read) + end;
}

/**
 * Of namesakes at the top, the oldest keeps the plain name, and a folder before a file. Those in the
 * Bin count, so that deleting one renames no other. Those closed to the reader do not.
 */
async function eldestAtTop(source: Source, principals: Principals, nameKey: string) {
  const rows = await source.scan<{ id: string }>(sql`SELECT "id" FROM (
      SELECT 0 AS "kind", "createdAt", "id" FROM "Folder" WHERE "parentId" IS NULL AND "nameKey" = ${nameKey}
      UNION ALL
      SELECT 1, "createdAt", "id" FROM "Document" WHERE "folderId" IS NULL AND "nameKey" = ${nameKey}
    ) namesakes ORDER BY "kind", "createdAt", "id"`);
  while (rows.length > 0) {
    const ids = rows.splice(0, SLICE).map(({ id }) => id);
    const folderOf = await loadFolders(source, ids);
    const documentOf = await loadDocuments(source, ids);
    const eldest = ids.find((id) => {
      const item = folderOf(id) ?? documentOf(id);
      return item && may(principals, { ...item, inBin: false }).read;
    });
    if (eldest) return eldest;
    await giveWay();
  }
  return undefined;
}

/** Names the items of one directory for one reader. */
export function diskNamer(source: Source, principals: Principals) {
  const eldest = new Map<string, string | undefined>();
  const taken = new Set<string>();

  async function keepsName({ id, name, folder }: Item) {
    if (!isLegalOnDisk(name)) return false;
    if (folder) return true;
    const key = nameKeyOf(name);
    if (!eldest.has(key)) eldest.set(key, (await eldestAtTop(source, principals, key)) ?? id);
    return eldest.get(key) === id;
  }

  return async (item: Item) => {
    let round = 0;
    let name = (await keepsName(item)) ? item.name : taggedName(item, round++);
    // Items from different folders can meet, and someone may have typed a name with a tag.
    while (taken.has(nameKeyOf(name))) name = taggedName(item, round++);
    taken.add(nameKeyOf(name));
    return name;
  };
}
