import type { LockEventType, WebhookTopic } from "../../client/protocol/index.ts";
import type { Db, Prisma } from "../db/database.ts";
import { appOf, DOCUMENTS, NOTICES, type EventRow } from "../journal/events.ts";
import type { Topic } from "../shifts/reading-on.ts";

export type WebhookRow = Awaited<ReturnType<Db["webhook"]["findUniqueOrThrow"]>>;

const LOCK_EVENTS = Object.keys({
  acquired: true,
  released: true,
  expired: true,
  broken: true,
  replaced: true,
  committed: true,
  away: true,
  back: true,
  continued: true,
  rescheduled: true,
  due_soon: true,
  queued: true,
  left: true,
} satisfies Record<LockEventType, true>);

const eventsOfTopic: Record<WebhookTopic, Prisma.EventWhereInput> = {
  notices: { notify: { not: null } },
  document_locks: { type: { in: LOCK_EVENTS }, space: DOCUMENTS },
  app_locks: { type: { in: LOCK_EVENTS }, space: { notIn: [DOCUMENTS, NOTICES] } },
};

export const topicsOf = (webhook: WebhookRow) => webhook.topics.split(" ") as WebhookTopic[];

export const eventsFor = (webhook: WebhookRow): Prisma.EventWhereInput => ({
  OR: topicsOf(webhook).map((topic) => eventsOfTopic[topic]),
});

export const wantedBy = (webhook: WebhookRow): Topic => ({
  where: eventsFor(webhook),
  reads: (space) =>
    topicsOf(webhook).some((topic) => (topic === "app_locks" ? appOf(space) : space === DOCUMENTS)),
});

export const wantsAsLockEvent = (webhook: WebhookRow, { type, space }: EventRow) =>
  LOCK_EVENTS.includes(type) &&
  space !== NOTICES &&
  topicsOf(webhook).includes(space === DOCUMENTS ? "document_locks" : "app_locks");
