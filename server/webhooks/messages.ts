import type { Someone, WebhookMessage } from "../../client/protocol/index.ts";
import { may } from "../access/may.ts";
import { loadNames } from "../accounts/people.ts";
import { loadPrincipals } from "../accounts/principals.ts";
import type { Source } from "../db/database.ts";
import { loadDocuments } from "../documents/rows.ts";
import { eventRows, isOfDocuments, showEvent, type EventRow } from "../journal/events.ts";
import { gapAfter } from "../journal/gaps.ts";
import type { Journal } from "../journal/journal.ts";
import { iso } from "../time.ts";
import { eventsFor, readsSpace, topicsOf, wantsAsLockEvent, type WebhookRow } from "./topics.ts";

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
  const { db, source, now, revision } = await journal.view();
  const findGap = () => gapAfter(journal, cursor, (space) => readsSpace(webhook, space));
  const gap = await findGap();
  // Found rather than counted, because pruning and restores leave vast stretches empty.
  const first = await db.event.findFirst({
    where: { revision: { gt: cursor } },
    select: { revision: true },
    orderBy: { revision: "asc" },
  });
  // Events may be left before a gap's end: by a restore, or in a space that is kept for longer.
  // Those go out before the word of the gap.
  const end = Math.min(gap ?? revision, Number(first?.revision ?? Infinity) + SCAN);
  const rows = await db.event.findMany({
    where: { ...eventsFor(webhook), revision: { gt: cursor, lte: end } },
    orderBy: { revision: "asc" },
    take: PAGE,
  });
  // Pruning may have made a gap in what was just read.
  if ((await findGap()) !== gap) return { messages: [], through: cursor };

  const events = rows.map((row) => eventRows.from(row));
  const messages = await messagesOf(source, webhook, events);
  const lastOfFullPage = events[PAGE - 1];
  if (lastOfFullPage) return { messages, through: lastOfFullPage.revision };
  if (end === gap) {
    const body = { type: "resync", timestamp: iso(now), data: { revision: end } };
    // Until it is taken, the cursor must stay short of the gap's end.
    for (const message of messages) message.revision = Math.min(message.revision, end - 1);
    messages.push({ id: `msg_${webhook.id}_resync_${end}`, revision: end, body });
  }
  return { messages, through: end };
}

async function messagesOf(source: Source, webhook: WebhookRow, events: EventRow[]) {
  const ids = events.filter((event) => isOfDocuments(event.space)).map((event) => event.fileId);
  const documentOf = await loadDocuments(source, ids);
  const notified = topicsOf(webhook).includes("notices")
    ? events.flatMap((event) => event.notify ?? [])
    : [];
  const people = new Map<string, Someone>();
  await loadNames(source, notified, people);
  const principalsOf = await loadPrincipals(source.db, notified);

  return events.flatMap((event): Message[] => {
    const { revision, type } = event;
    const document = isOfDocuments(event.space) ? documentOf(event.fileId) : undefined;
    const person = people.get(event.notify ?? "");
    // A receiver passes a notice on to its person, so it hides what their inbox hides.
    const notify = person && may(principalsOf(person.userId), document).read ? person : undefined;
    if (!notify && !wantsAsLockEvent(webhook, event)) return [];
    const data = { ...showEvent(event), documentName: document?.name, notify };
    const body = { type, timestamp: data.at, data };
    return [{ id: `msg_${webhook.id}_${revision}`, revision, body }];
  });
}
