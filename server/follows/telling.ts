// Turns the log into followers' notices, behind the writes that they tell of and in short ones of its own.
import { setTimeout } from "node:timers/promises";
import type { EventType } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import type { Db } from "../db/database.ts";
import { isDatabaseFault } from "../db/faults.ts";
import { Table } from "../db/table.ts";
import { eventRows, NOTICES } from "../journal/events.ts";
import type { Follower } from "../journal/follower.ts";
import type { Journal } from "../journal/journal.ts";
import type { Write } from "../journal/write.ts";
import type { Log } from "../log.ts";
import { audienceOf, NEWS, type Hearing } from "./audience.ts";
import { afterEvent, followRows, isOpenTo, type Follow } from "./rows.ts";

/** Events within this time share a write. */
const PAUSE_MS = 250;
const PAGE = 100;
/** Bounds a query that finds little in a busy log, and how much of it a restart reads again. */
const SCAN = 5000;
const PER_WRITE = 200;

const name = "followersTold";
const isNews = { OR: [...NEWS].map(([space, types]) => ({ space, type: { in: types } })) };

const inboxRows = new Table<{ id: string; inboxRead: number }>(
  "PersonInbox",
  { id: "TEXT", inboxRead: "BIGINT" },
  ["id"],
  '"Person"',
);

const keyOf = ({ itemId, personId }: Follow) => `${itemId}\0${personId}`;

/** Every node may try this: a follow's `through` lets only the first tell. Gives the follows afterwards. */
async function tell(write: Write, hearings: Hearing[]) {
  const before = new Map<string, Follow>();
  const read = new Map<string, number>();
  const wanted = [...new Map(hearings.map(({ follow }) => [keyOf(follow), follow])).values()];
  await write.source.find([
    followRows.lookUp(["itemId", "personId"], wanted, (row) => before.set(keyOf(row), row)),
    inboxRows.lookUp(
      ["id"],
      wanted.map(({ personId }) => ({ id: personId })),
      (row) => read.set(row.id, row.inboxRead),
    ),
  ]);
  const after = new Map(before);
  for (const { event, detail, ...hearing } of hearings) {
    const follow = after.get(keyOf(hearing.follow));
    if (!follow || !isOpenTo(follow, event)) continue;
    const notify = follow.personId;
    const { next, tells } = afterEvent(follow, event, read.get(notify) ?? 0, write.revision + 1);
    after.set(keyOf(follow), next);
    if (!tells) continue;
    const type = event.type === "place_changed" ? "moved" : (event.type as EventType);
    const more = next.told > limits.noticesPerSpell || undefined;
    write.log({ space: NOTICES, fileId: event.fileId }, type, event, {
      notify,
      reason: event.reason,
      version: event.version ?? undefined,
      detail: { ...detail, followed: true, more },
    });
  }
  write.source.store(followRows.changes([...before.values()], [...after.values()]));
  return after;
}

async function startOf(db: Db) {
  const told = await db.setting.findUnique({ where: { name } });
  const { _min } = await db.follow.aggregate({ _min: { through: true } });
  return Math.max(Number(told?.value ?? 0), Number(_min.through));
}

export function startTelling({
  journal,
  follower,
  log,
}: {
  journal: Journal;
  follower: Follower;
  log: Log;
}) {
  const stopped = new AbortController();
  const { signal } = stopped;
  let cursor: number | undefined;
  let stored = 0;

  async function flush(hearings: Hearing[]) {
    if (hearings.length === 0) return;
    const after = await journal.write((write) => tell(write, hearings));
    // So that the rest of a burst passes over those who have had their fill.
    for (const { follow } of hearings) Object.assign(follow, after.get(keyOf(follow)));
  }

  /** Says whether more of the log is waiting. */
  async function tellSome() {
    const { db, source, revision } = await journal.view();
    if (!(await db.follow.findFirst())) {
      cursor = revision;
      return false;
    }
    cursor ??= stored = await startOf(db);
    const end = Math.min(revision, cursor + SCAN);
    const rows = await db.event.findMany({
      where: { ...isNews, revision: { gt: cursor, lte: end } },
      orderBy: { revision: "asc" },
      take: PAGE,
    });
    const events = rows.map((row) => eventRows.from(row));
    const waiting: Hearing[] = [];
    for await (const hearings of audienceOf(source, events)) {
      if (signal.aborted) return false;
      if (waiting.push(...hearings) >= PER_WRITE) await flush(waiting.splice(0));
    }
    await flush(waiting);
    cursor = events[PAGE - 1]?.revision ?? end;
    if (cursor === revision && cursor - stored >= SCAN) {
      const value = String(cursor);
      await journal.write((write) =>
        write.db.setting.upsert({ where: { name }, create: { name, value }, update: { value } }),
      );
      stored = cursor;
    }
    return cursor < revision && !signal.aborted;
  }

  let due = true;
  let running: Promise<void> | undefined;
  async function run() {
    while (due && !signal.aborted) {
      due = false;
      try {
        while (await tellSome());
      } catch (error) {
        // The follower of the log has said so already.
        if (!isDatabaseFault(error)) log.error({ err: error }, "Cannot tell followers");
        due = true;
      }
      await setTimeout(PAUSE_MS, undefined, { signal }).catch(() => undefined);
    }
    running = undefined;
  }

  running = run();
  const unsubscribe = follower.subscribe((events) => {
    due ||= events.some(({ space, type }) => NEWS.get(space)?.some((one) => one === type));
    if (due) running ??= run();
  });
  return {
    async stop() {
      unsubscribe();
      stopped.abort();
      await running;
    },
  };
}
