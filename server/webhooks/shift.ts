import { setTimeout as sleep } from "node:timers/promises";
import { doorplateItself } from "../../client/protocol/operator.ts";
import { logAccount } from "../accounts/account-log.ts";
import { ACCOUNTS } from "../journal/events.ts";
import type { Follower } from "../journal/follower.ts";
import type { Journal } from "../journal/journal.ts";
import type { View, Write } from "../journal/write.ts";
import type { Log } from "../log.ts";
import { newId } from "../secrets.ts";
import { HOUR, MINUTE, SECOND } from "../time.ts";
import { nextMessages } from "./messages.ts";
import { ANSWER_MS, send, type Failure } from "./send.ts";
import type { WebhookRow } from "./topics.ts";

// A node delivers a webhook in shifts: one write claims it, and one records how far it got. So the
// cost in writes goes by time, not by events, and a crash repeats at most one shift's messages.

const SHIFT_MS = 2 * SECOND;
/** A shift, the answer to a message sent at its very end, and 13 s for the closing write. */
const LAPSE_MS = SHIFT_MS + ANSWER_MS + 13 * SECOND;

/** After a read that found nothing, so that a log busy with other topics is not read at each commit. */
const REST_MS = 50;

const BACK_OFF_MS = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE];
const LONGEST_WAIT_MS = HOUR;
/** After this many failures, 13 minutes' worth, a rejected message no longer holds back the next. */
const PATIENCE = 4;

export interface Node {
  journal: Journal;
  follower: Follower;
  log: Log;
}

interface Progress {
  cursor: number;
  delivered: boolean;
  failure?: Failure;
  /** Says which messages were given up, and why. */
  skipped?: string;
}

/** The webhooks that are behind the log, and that any node may take up now. */
export const due = ({ now, revision }: View) => ({
  paused: false,
  cursor: { lt: revision },
  AND: [
    { OR: [{ retryAt: null }, { retryAt: { lte: now } }] },
    { OR: [{ shiftLapses: null }, { shiftLapses: { lte: now } }] },
  ],
});

/** Works one shift, and says whether the webhook was there to be claimed. */
export async function workShift(node: Node, id: string, stopped: AbortSignal) {
  const { journal, follower } = node;
  const changed = new AbortController();
  const unsubscribe = follower.subscribe((events) => {
    if (events.some(({ space, fileId }) => space === ACCOUNTS && fileId === id)) changed.abort();
  });
  const stop = () => changed.abort();
  stopped.addEventListener("abort", stop);
  try {
    // Counted from inside the claim, so that a node which froze sends nothing once it has lapsed.
    let endsAt = 0;
    const [webhook] = await journal.write((write) => {
      endsAt = performance.now() + SHIFT_MS;
      return write.db.webhook.updateManyAndReturn({
        where: { id, ...due(write) },
        data: { shift: newId(), shiftLapses: write.now + LAPSE_MS },
      });
    });
    if (!webhook) return false;

    const progress: Progress = { cursor: Number(webhook.cursor), delivered: false };
    try {
      await deliver(node, webhook, progress, endsAt, changed.signal);
    } finally {
      await journal.write((write) => record(write, webhook, progress));
    }
    const problem = progress.failure?.problem;
    if (problem) node.log.warn({ webhook: id, problem }, "A webhook's delivery failed");
    return true;
  } finally {
    unsubscribe();
    stopped.removeEventListener("abort", stop);
  }
}

async function deliver(
  { journal, follower }: Node,
  webhook: WebhookRow,
  progress: Progress,
  endsAt: number,
  signal: AbortSignal,
) {
  const over = () => signal.aborted || performance.now() >= endsAt;
  while (!over()) {
    const { messages, through } = await nextMessages(journal, webhook, progress.cursor);
    for (const [at, message] of messages.entries()) {
      if (over()) return;
      const failure = await send(webhook, message, signal);
      if (failure) {
        if (signal.aborted) return;
        progress.failure = failure;
        if (failure.rejected && !progress.delivered && webhook.failures >= PATIENCE) continue;
        return;
      }
      // Only a receiver that takes a later message shows that the fault lay in the earlier ones.
      // One with a wrong secret rejects them all, and must lose none.
      if (progress.failure) {
        const revisions = messages.slice(0, at).map(({ revision }) => revision);
        progress.skipped = `${progress.failure.problem} Revisions skipped: ${revisions.join(", ")}.`;
        progress.failure = undefined;
      }
      progress.cursor = message.revision;
      progress.delivered = true;
    }
    if (progress.failure) return;
    progress.cursor = through;
    if (messages.length === 0) await sleep(REST_MS);
    await follower.next(through, undefined, Math.max(0, endsAt - performance.now()), signal);
  }
}

function record(write: Write, webhook: WebhookRow, progress: Progress) {
  const { db, now } = write;
  const { cursor, delivered, failure, skipped } = progress;
  if (skipped) {
    const reason = `${new URL(webhook.url).origin}: ${skipped}`;
    logAccount(write, webhook.id, "webhook_skipped", doorplateItself, { reason });
  }
  const failedBefore = delivered ? 0 : webhook.failures;
  const waitMs = Math.max(BACK_OFF_MS[failedBefore] ?? Infinity, failure?.retryAfterMs ?? 0);
  return db.webhook.updateMany({
    where: { id: webhook.id, shift: webhook.shift },
    data: {
      cursor,
      shift: null,
      shiftLapses: null,
      deliveredAt: delivered ? now : undefined,
      failures: failedBefore + (failure ? 1 : 0),
      retryAt: failure && !failure.gone ? now + Math.min(waitMs, LONGEST_WAIT_MS) : null,
      ...(failure && { lastError: failure.problem, lastErrorAt: now }),
      ...(failure?.gone && { paused: true }),
    },
  });
}
