import { Table, type Changes } from "../db/table.ts";
import { DOCUMENTS, showEvent, type EventRow } from "../journal/events.ts";

/** The key of the sitting that sums up a person's others on a document. */
export const byAnyWay = (documentId: string, personId: string) =>
  ({ documentId, personId, way: "any", ref: "" }) as const;

type HolderRow = ReturnType<typeof byAnyWay> & {
  fence: number | null;
  forcedOut: string | null;
  name: null;
};

/** Only the columns that a lock sets, so the row need not be read first. */
const holderRows = new Table<HolderRow>(
  "Sitting",
  {
    documentId: "TEXT",
    personId: "TEXT",
    way: "TEXT",
    ref: "TEXT",
    fence: "BIGINT",
    forcedOut: "TEXT",
    name: "TEXT",
  },
  ["documentId", "personId", "way", "ref"],
);

/** What must outlast one write's events: who has held a document, and who was forced out of it. */
export function storeHolders(events: readonly EventRow[]): Changes {
  const rows = new Map<string, HolderRow>();
  for (const event of events) {
    const { space, fileId, userId, type } = event;
    const forced = type === "broken" || type === "replaced";
    if (space !== DOCUMENTS || (!forced && type !== "acquired")) continue;
    const forcedOut = forced ? JSON.stringify(showEvent(event)) : null;
    // A holder knows the document's name as it is. With no real fence, a second hold rewrites no page.
    rows.set(`${fileId}\0${userId}`, {
      ...byAnyWay(fileId, userId),
      fence: 0,
      forcedOut,
      name: null,
    });
  }
  return holderRows.changes([], [...rows.values()]);
}
