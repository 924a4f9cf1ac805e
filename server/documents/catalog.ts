import type { Input } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { isListed } from "../access/listing.ts";
import { searchWords } from "../db/search-text.ts";
import type { View } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { below, pageOf } from "../paging.ts";
import { describeAll, type Described } from "./describe.ts";
import type { Reader } from "./permission.ts";
import { findDocuments, type Wanted } from "./reach.ts";

export function wantedBy({ view, search, cursor, limit }: Input<"documents.list">): Wanted {
  const from = below(cursor)?.lt ?? Number.MAX_SAFE_INTEGER;
  return { list: view, words: searchWords(search), below: from, take: limit };
}

/** Whether a document is in a person's list, on whichever page. */
export function belongs({ stored, shown }: Described, who: Reader, { list, words }: Wanted) {
  if (!words.every((word) => stored.searchText.includes(word))) return false;
  if (list !== "held") return isListed(who.principals, list, stored);
  return shown.lock?.userId === who.userId && isListed(who.principals, "all", stored);
}

/** One page, and the cursor of the next. */
export async function readPage(view: View, locks: Locks, who: Reader, wanted: Wanted) {
  const found = await findDocuments(view, who, { ...wanted, take: wanted.take + 1 });
  const { items, cursor } = pageOf(found, wanted.take, (row) => row.revision);
  const ids = items.map((row) => row.id);
  const rows: Described[] = [];
  let names = 0;
  for await (const row of describeAll(view.source, locks, ids)) {
    if (!belongs(row, who, wanted)) continue;
    if ((names += row.names) > limits.namesPerPage) {
      return { rows, cursor: String(items[ids.indexOf(row.stored.id) - 1]?.revision) };
    }
    rows.push(row);
  }
  return { rows, cursor };
}
