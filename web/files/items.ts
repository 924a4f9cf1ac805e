import type { Folder, Items, Listed } from "../../client/protocol/index.ts";
import { documentPath, folderPath } from "../api/urls.ts";
import { t } from "./strings.ts";

/** A row of a list. */
export type Item = Listed | Folder;

export const isFolder = (item: Item): item is Folder => "parentId" in item;
export const isDocument = (item: Item): item is Listed => !isFolder(item);

export const parentOf = (item: Item) => (isFolder(item) ? item.parentId : item.folderId);
export const pathOf = (item: Item) => (isFolder(item) ? folderPath : documentPath)(item.id);

export const idsOf = (items: Item[]): Items => ({
  documentIds: items.filter(isDocument).map(({ id }) => id),
  folderIds: items.filter(isFolder).map(({ id }) => id),
});

/** For a sentence: “plan.txt”, or 3 items. */
export const nameOf = ([first, ...rest]: Item[]) =>
  first && rest.length === 0 ? t("quoted", first) : t("items", { count: rest.length + 1 });
