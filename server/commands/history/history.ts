import { guestId } from "../../../client/protocol/guest.ts";
import type { AuditFilter } from "../../../client/protocol/history.ts";
import { asAdmin, asPerson } from "../../access/roles.ts";
import type { Db, Prisma } from "../../db/database.ts";
import { readable } from "../../documents/permission.ts";
import { fileOf } from "../../documents/rows.ts";
import {
  ACCOUNTS,
  DOCUMENTS,
  eventRows,
  NOTICES,
  NUDGES,
  type EventRow,
} from "../../journal/events.ts";
import { eventsWhere, scanEvents } from "../../journal/scan.ts";
import { below, pageOf } from "../../paging.ts";
import { readAs, type Call, type CommandTable } from "../call.ts";
import { nameEvents } from "./named-events.ts";

/** True, and kept for the audit, but of no interest to someone who reads a document's story. */
const CHATTER = ["away", "back", "continued", "rescheduled", "due_soon"];

interface Page {
  cursor?: string | null;
  limit: number;
}

/** The events that an index finds, newest first. */
export async function newestEvents(db: Db, where: Prisma.EventWhereInput, take: number) {
  const rows = await db.event.findMany({ where, orderBy: { revision: "desc" }, take });
  return rows.map((row) => eventRows.from(row));
}

/** Takes rows that were fetched with one to spare. */
export async function showPage(db: Db, rows: EventRow[], limit: number) {
  const { items, cursor } = pageOf(rows, limit, (row) => row.revision);
  return { events: await nameEvents(db, items), cursor };
}

const involving = (...ids: string[]) => ({
  OR: [{ userId: { in: ids } }, { actorId: { in: ids } }],
});

/** An id is an app's own user in that app, and otherwise the person who has it, if one does. */
async function personWhere(db: Db, { userId, app }: AuditFilter): Promise<Prisma.EventWhereInput> {
  if (userId === undefined) return {};
  if (app !== undefined) return involving(userId);
  const person = await db.person.findUnique({ where: { id: userId } });
  if (!person) return involving(userId, guestId(userId));
  return {
    OR: [
      { space: { in: [DOCUMENTS, ACCOUNTS] }, ...involving(userId) },
      involving(guestId(userId)),
      // An admin who frees all of someone's locks in an app is logged under their own id.
      { type: { in: ["broken", "left"] }, actorId: userId, actorName: person.name },
    ],
  };
}

async function auditWhere(db: Db, filter: AuditFilter): Promise<Prisma.EventWhereInput> {
  const { type, app, fileId, from, to } = filter;
  const epochMs = (time?: string) => (time === undefined ? undefined : Date.parse(time));
  return {
    ...(await personWhere(db, filter)),
    type,
    space: app ?? { notIn: [NUDGES, NOTICES] },
    fileId,
    at: { gte: epochMs(from), lt: epochMs(to) },
  };
}

const auditPage = (call: Call, filter: AuditFilter, page: Page) =>
  readAs(asAdmin, call, async (view) => {
    const { db, revision: head } = view;
    const read = eventsWhere(view, await auditWhere(db, filter), "desc");
    const from = Math.min(below(page.cursor)?.lt ?? Infinity, head + 1);
    const found: EventRow[] = [];
    for await (const rows of scanEvents(view, {
      read,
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
  const limit = 200;
  let page = await auditPage(call, filter, { limit });
  return (async function* () {
    yield* page.events;
    while (page.cursor) {
      page = await auditPage(call, filter, { limit, cursor: page.cursor });
      yield* page.events;
    }
  })();
}

export const historyCommands: CommandTable<"documents.timeline" | "audit.list"> = {
  "documents.timeline": (call, input) =>
    readAs(asPerson, call, async (view, who) => {
      const { db } = view;
      await readable(view, input.id, who);
      const where = {
        ...fileOf(input.id),
        type: { notIn: CHATTER },
        revision: below(input.cursor),
      };
      return showPage(db, await newestEvents(db, where, input.limit + 1), input.limit);
    }),

  "audit.list": (call, input) => auditPage(call, input, input),
};
