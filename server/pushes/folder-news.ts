import type { EventType } from "../../client/protocol/index.ts";
import { may } from "../access/may.ts";
import type { Source } from "../db/database.ts";
import { loadFolders } from "../documents/folder-rows.ts";
import type { Wanted } from "../documents/list-query.ts";
import type { Reader } from "../documents/permission.ts";
import { ACCOUNTS, type EventRow } from "../journal/events.ts";

const OF_RIGHTS: string[] = [
  "folder_moved",
  "folder_shared",
  "folder_deleted",
  "folder_recovered",
] satisfies EventType[];

/** After these, any document may have other readers, with no event of its own. */
export const changesFolderRights = ({ space, type }: EventRow) =>
  space === ACCOUNTS && OF_RIGHTS.includes(type);

/** What has happened to folders. An import makes thousands, so a new one is told only where it shows. */
export class FolderNews {
  readonly #created: string[] = [];
  #other = false;

  hear({ space, type, fileId }: EventRow) {
    if (space !== ACCOUNTS || !type.startsWith("folder_")) return false;
    if (type === "folder_created") this.#created.push(fileId);
    else this.#other = true;
    return true;
  }

  /** Gives whether the news concerns someone who has a list open. */
  async load(source: Source) {
    const ids = this.#other ? [] : this.#created;
    const created = ids.map(await loadFolders(source, ids));
    const byParent = new Map<string | null | undefined, typeof created>();
    for (const folder of created) {
      const siblings = byParent.get(folder?.parentId) ?? [];
      byParent.set(folder?.parentId, siblings);
      siblings.push(folder);
    }
    const scopes = created.filter((folder) => folder?.access);
    return ({ principals }: Reader, { list, folderId }: Wanted) =>
      this.#other ||
      (list === "shared" ? scopes : (byParent.get(folderId ?? null) ?? [])).some(
        (folder) => may(principals, folder).read,
      );
  }
}
