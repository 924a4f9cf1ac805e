import type { AuditFilter } from "../../client/protocol/history.ts";
import type { NamedEvent } from "../../client/protocol/index.ts";
import type { Db, Prisma } from "../db/database.ts";
import { fileOf, loadDocuments, mayRead, readable, type Reader } from "../documents/access.ts";
import { DOCUMENTS, eventRows, NUDGES, showEvent, type EventRow } from "../journal/events.ts";
import { scanEvents } from "../journal/scan.ts";
import { below, pageOf } from "../paging.ts";
import { asAdmin, asPerson, readAs, type Call, type Handlers } from "./call.ts";
import { guestId } from "./scope.ts";

/** True, and kept for the audit, but of no interest to someone who reads a document's story. */
const CHATTER = ["away", "back", "continued", "rescheduled", "due_soon"];

interface Page {
  cursor?: string | null;
  limit: number;
}

/** A page of the events that an index finds, newest first. */
export async function pageOfEvents(
  db: Db,
  where: Prisma.EventWhereInput,
  page: Page,
  reader?: Reader,
) {
  const rows = await db.event.findMany({
    where: { AND: [where, { revision: below(page.cursor) }] },
    orderBy: { revision: "desc" },
    take: page.limit + 1,
  });
  return showPage(
    db,
    rows.map((row) => eventRows.from(row)),
    page.limit,
    reader,
  );
}

/** With `reader`, only the events of documents that they may read now. */
async function showPage(db: Db, rows: EventRow[], limit: number, reader?: Reader) {
  const { items, cursor } = pageOf(rows, limit, (row) => row.revision);
  const ids = items.filter((row) => row.space === DOCUMENTS).map((row) => row.fileId);
  const documents = await loadDocuments(db, ids);
  const events = items.flatMap((row): NamedEvent[] => {
    const document = row.space === DOCUMENTS ? documents.get(row.fileId) : undefined;
    if (reader && !mayRead(document, reader)) return [];
    return [{ ...showEvent(row), documentName: document?.name }];
  });
  return { events, cursor };
}

function auditWhere({ userId, type, app, fileId, from, to }: AuditFilter): Prisma.EventWhereInput {
  const epochMs = (time?: string) => (time === undefined ? undefined : Date.parse(time));
  const person = userId === undefined ? undefined : { in: [userId, guestId(userId)] };
  return {
    OR: person && [{ userId: person }, { actorId: person }],
    type,
    space: app ?? { not: NUDGES },
    fileId,
    at: { gte: epochMs(from), lt: epochMs(to) },
  };
}

const auditPage = (call: Call, filter: AuditFilter, page: Page) =>
  readAs(asAdmin, call, async ({ db, revision: head }) => {
    const where = auditWhere(filter);
    const from = Math.min(below(page.cursor)?.lt ?? Infinity, head + 1);
    const found: EventRow[] = [];
    for await (const rows of scanEvents(db, head, {
      where,
      order: "desc",
      from,
      take: page.limit + 1,
    })) {
      if (found.push(...rows) > page.limit) break;
    }
    return showPage(db, found, page.limit);
  });

/** The whole of a filtered log. It is refused before the first event, or not at all. */
export async function auditTrail(call: Call, filter: AuditFilter) {
  const limit = 500;
  let page = await auditPage(call, filter, { limit });
  return (async function* () {
    yield* page.events;
    while (page.cursor) {
      page = await auditPage(call, filter, { limit, cursor: page.cursor });
      yield* page.events;
    }
  })();
}

export const historyCommands: Handlers<"documents.timeline" | "audit.list"> = {
  "documents.timeline": (call, input) =>
    readAs(asPerson, call, async ({ db }, who) => {
      await readable(db, input.id, who);
      return pageOfEvents(db, { ...fileOf(input.id), type: { notIn: CHATTER } }, input);
    }),

  "audit.list": (call, input) => auditPage(call, input, input),
};
