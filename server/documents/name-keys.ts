import type { Journal } from "../journal/journal.ts";
import { changeDocument, loadDocuments } from "./rows.ts";

const KEY_SLICE = 100;

/** Gives some of an older release's documents their sort keys. Says whether there may be more. */
export async function fillNameKeys(journal: Journal) {
  const where = { folderId: null, sortName: "" };
  const rows = await journal.database.read.document.findMany({
    where,
    select: { id: true },
    take: KEY_SLICE,
  });
  if (rows.length === 0) return false;
  await journal.write(async (write) => {
    const ids = rows.map(({ id }) => id);
    for (const one of ids.map(await loadDocuments(write.source, ids))) {
      if (one) await changeDocument(write, one.id, { name: one.name });
    }
  });
  return true;
}
