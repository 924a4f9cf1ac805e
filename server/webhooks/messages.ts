import type { WebhookMessage } from "../../client/protocol/index.ts";
import { someoneOf } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import { loadDocuments, mayRead } from "../documents/access.ts";
import { DOCUMENTS, eventRows, showEvent, type EventRow } from "../journal/events.ts";
import type { Journal } from "../journal/journal.ts";
import { iso } from "../time.ts";
import { eventsFor, topicsOf, wantsAsLockEvent, type WebhookRow } from "./topics.ts";

const PAGE = 100;
/** Bounds a query that finds little in a busy log. */
const SCAN = 5000;

export interface Message {
  /** The same on every attempt, so that a receiver can drop repeats. */
  id: string;
  revision: number;
  body: WebhookMessage;
}

/** What a webhook is owed after `cursor`, and the revision up to which that is all. */
export async function nextMessages(
  journal: Journal,
  webhook: WebhookRow,
  cursor: number,
): Promise<{ messages: Message[]; through: number }> {
  const { db, now, revision, prunedThrough } = await journal.view();
  // A restore leaves its events below prunedThrough. Those go out before the word of the gap.
  const beforeGap = cursor < prunedThrough;
  const end = beforeGap ? prunedThrough : Math.min(revision, cursor + SCAN);
  const rows = await db.event.findMany({
    where: { ...eventsFor(webhook), revision: { gt: cursor, lte: end } },
    orderBy: { revision: "asc" },
    take: PAGE,
  });
  // Pruning may have made a gap in what was just read.
  if ((await journal.view()).prunedThrough !== prunedThrough) {
    return { messages: [], through: cursor };
  }

  const events = rows.map((row) => eventRows.from(row));
  const messages = await messagesOf(db, webhook, events);
  const lastOfFullPage = events[PAGE - 1];
  if (lastOfFullPage) return { messages, through: lastOfFullPage.revision };
  if (beforeGap) {
    const body = { type: "resync", timestamp: iso(now), data: { revision: end } };
    // Until it is taken, the cursor must stay short of the gap's end.
    for (const message of messages) message.revision = Math.min(message.revision, end - 1);
    messages.push({ id: `msg_${webhook.id}_resync_${end}`, revision: end, body });
  }
  return { messages, through: end };
}

async function messagesOf(db: Db, webhook: WebhookRow, events: EventRow[]) {
  const ids = events.filter((event) => event.space === DOCUMENTS).map((event) => event.fileId);
  const documents = await loadDocuments(db, ids);
  const notified = topicsOf(webhook).includes("notices")
    ? events.flatMap((event) => event.notify ?? [])
    : [];
  const people = await db.person.findMany({ where: { id: { in: notified }, disabled: false } });

  return events.flatMap((event): Message[] => {
    const { revision, type } = event;
    const document = event.space === DOCUMENTS ? documents.get(event.fileId) : undefined;
    const person = people.find(({ id }) => id === event.notify);
    // A receiver passes a notice on to its person, so it hides what their inbox hides.
    const notify =
      person && mayRead(document, { userId: person.id, admin: person.admin })
        ? someoneOf(person)
        : undefined;
    if (!notify && !wantsAsLockEvent(webhook, event)) return [];
    const data = { ...showEvent(event), documentName: document?.name, notify };
    const body = { type, timestamp: data.at, data };
    return [{ id: `msg_${webhook.id}_${revision}`, revision, body }];
  });
}
