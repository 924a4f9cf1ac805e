import { checkAll, describeDamage } from "../../content/checking.ts";
import { requireLocation } from "../../content/location.ts";
import { readChunks } from "../../content/database-store.ts";
import type { Core } from "../../core/core.ts";

/** Reads all content through. It writes nothing, and nodes may go on serving. */
export async function verify({ journal, settings }: Core) {
  const { committed } = journal.database;
  const location = await requireLocation(committed, settings.contentUrl);
  const { damaged, ...seen } = await checkAll(committed, ({ id, place }) =>
    location && place === "store" ? location.store.get(id) : readChunks(committed, id),
  );
  return { ...seen, lacking: await describeDamage(committed, damaged) };
}
