import { randomBytes } from "node:crypto";
import type {
  AccountEventType,
  Change,
  Input,
  Someone,
  Webhook,
} from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { changesOf, logAccount } from "../accounts/account-log.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { notFound, refuse, tooLarge } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { iso } from "../time.ts";
import { eventsFor, topicsOf, type WebhookRow } from "./topics.ts";

const isoOrNull = (time: bigint | null) => (time === null ? null : iso(time));

async function showWebhook(db: Db, row: WebhookRow): Promise<Webhook> {
  const { id, url, paused, failures, lastError, lastErrorAt } = row;
  return {
    id,
    url,
    topics: topicsOf(row),
    paused,
    createdAt: iso(row.createdAt),
    backlog: await db.event.count({
      where: { ...eventsFor(row), revision: { gt: row.cursor } },
      take: limits.pageSize,
    }),
    deliveredAt: isoOrNull(row.deliveredAt),
    failures,
    retryAt: isoOrNull(row.retryAt),
    lastError: lastError && lastErrorAt ? { at: iso(lastErrorAt), message: lastError } : null,
  };
}

const loggedOf = (row: WebhookRow) => ({ url: row.url, topics: topicsOf(row), paused: row.paused });

/** Only the origin: chat services put their access token in the path or the query. */
function masked(url: Change["after"]) {
  if (typeof url !== "string") return null;
  const { origin } = new URL(url);
  return url === `${origin}/` ? url : `${origin}/…`;
}

function audit(
  write: Write,
  type: AccountEventType,
  row: WebhookRow,
  actor: Someone,
  all: Change[],
) {
  if (all.length === 0) return;
  const changes = all.map(({ field, before, after }) =>
    field === "url"
      ? { field, before: masked(before), after: masked(after) }
      : { field, before, after },
  );
  logAccount(write, row.id, type, actor, { reason: new URL(row.url).origin, detail: { changes } });
}

const findWebhook = async (db: Db, id: string) =>
  (await db.webhook.findUnique({ where: { id } })) ?? refuse(notFound("There is no such webhook."));

const joined = (topics: string[]) => [...new Set(topics)].join(" ");

export const readWebhook = async (db: Db, id: string) => showWebhook(db, await findWebhook(db, id));

export async function readWithSecret(db: Db, id: string) {
  const row = await findWebhook(db, id);
  return { ...(await showWebhook(db, row)), secret: `whsec_${row.secret}` };
}

export async function listWebhooks(db: Db) {
  const rows = await db.webhook.findMany({ orderBy: { createdAt: "asc" } });
  return Promise.all(rows.map((row) => showWebhook(db, row)));
}

export async function addWebhook(write: Write, input: Input<"webhooks.add">, actor: Someone) {
  const { db } = write;
  if ((await db.webhook.count()) >= limits.webhooks) {
    refuse(tooLarge(`There can be at most ${limits.webhooks} webhooks.`, limits.webhooks));
  }
  const row = await db.webhook.create({
    data: {
      id: newId(),
      url: input.url,
      topics: joined(input.topics),
      secret: randomBytes(32).toString("base64"),
      createdAt: write.now,
      cursor: write.revision,
    },
  });
  audit(write, "webhook_added", row, actor, changesOf(undefined, loggedOf(row)));
  return readWithSecret(db, row.id);
}

export async function changeWebhook(write: Write, input: Input<"webhooks.update">, actor: Someone) {
  const { id, url, topics, paused } = input;
  const before = await findWebhook(write.db, id);
  const row = await write.db.webhook.update({
    where: { id },
    data: { url, topics: topics && joined(topics), paused, retryAt: null },
  });
  audit(write, "webhook_changed", row, actor, changesOf(loggedOf(before), loggedOf(row)));
  return showWebhook(write.db, row);
}

export async function removeWebhook(write: Write, id: string, actor: Someone) {
  const row = await findWebhook(write.db, id);
  audit(write, "webhook_removed", row, actor, changesOf(loggedOf(row), undefined));
  await write.db.webhook.delete({ where: { id } });
}
