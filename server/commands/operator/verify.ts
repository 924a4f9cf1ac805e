import { checkAll, describeDamage } from "../../content/checking.ts";
import { requireLocation } from "../../content/location.ts";
import type { ContentAddress } from "../../content-address.ts";
import { readChunks } from "../../content/database-store.ts";
import type { Source } from "../../db/database.ts";

/** Reads all content through. It writes nothing, and nodes may go on serving. */
export async function verify(committed: Source, address?: ContentAddress) {
  const location = await requireLocation(committed, address);
  const { damaged, ...seen } = await checkAll(committed, ({ id, place }) =>
    location && place === "store" ? location.store.get(id) : readChunks(committed, id),
  );
  return { ...seen, lacking: await describeDamage(committed, damaged) };
}
