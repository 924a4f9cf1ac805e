import { doorplateItself } from "../../../client/protocol/operator.ts";
import { sql } from "../../db/database.ts";
import type { Journal } from "../../journal/journal.ts";
import { warn } from "../../workflow/tasks.ts";
import { loadDocuments } from "../rows.ts";
import { bare, decide, store } from "./applying.ts";

const SLICE = 10;

/** Tells of some due times that are near or past. Says whether there may be more. */
export async function remindOfDueTimes(journal: Journal) {
  const { source, now } = await journal.view();
  const rows = await source.rows<{ id: string }>(
    sql`SELECT "id" FROM "Document" WHERE "remindAt" <= ${now} ORDER BY "remindAt" LIMIT ${SLICE}`,
  );
  if (rows.length === 0) return false;
  await journal.write(async (write) => {
    const ids = rows.map(({ id }) => id);
    for (const document of ids.map(await loadDocuments(write.source, ids))) {
      // The rule looks at the time again, since another node may have come first.
      if (document?.run)
        await store(write, await decide(write, document, bare(doorplateItself), warn));
    }
  });
  return rows.length === SLICE;
}
