import { may } from "../access/may.ts";
import type { Principals } from "../accounts/principals.ts";
import { raw, sql, type Source } from "../db/database.ts";
import { loadFolders } from "../documents/folder-rows.ts";
import { loadDocuments } from "../documents/rows.ts";
import { giveWay } from "../turns.ts";
import type { Item } from "./disk-names.ts";

/** Few enough that judging them keeps nobody waiting. */
const SLICE = 100;

const KINDS = [
  { table: raw('"Folder"'), parent: raw('"parentId"'), load: loadFolders },
  { table: raw('"Document"'), parent: raw('"folderId"'), load: loadDocuments },
];

/** All that a reader may read in a folder, or at the top, in slices. Not for use inside a write. */
export async function* childrenOf(
  source: Source,
  principals: Principals,
  folderId: string | undefined,
): AsyncGenerator<Item[]> {
  const here = folderId === undefined ? sql`IS NULL` : sql`= ${folderId}`;
  for (const { table, parent, load } of KINDS) {
    // From one snapshot: a cursor would miss or repeat what is saved or renamed meanwhile.
    const rows = await source.scan<{ id: string }>(
      sql`SELECT "id" FROM ${table} WHERE ${parent} ${here} AND "deletedAt" IS NULL ORDER BY "sortName", "id"`,
    );
    for (let at = 0; at < rows.length; at += SLICE) {
      await giveWay();
      const ids = rows.slice(at, at + SLICE).map(({ id }) => id);
      const itemOf: (id: string) => Item | undefined = await load(source, ids);
      yield ids.flatMap((id) => itemOf(id) ?? []).filter((item) => may(principals, item).read);
    }
  }
}
