import { expect, test } from "vitest";
import { check } from "./check.ts";

/** Two clients take turns at one counter. Times are milliseconds. */
function soundHistory() {
  const fileId = "f";
  const turn = (at, fence, version) => {
    const step = (type, offset, reply, more?) => ({
      ...{ type, fileId, token: `t${fence}`, startedAt: at + offset, endedAt: at + offset + 5 },
      ...{ reply: { ok: true, ...reply }, ...more },
    });
    const events = ["acquired", "committed", "released"];
    return {
      grant: step("acquire", 0, { lock: { fence }, ttlMs: 500 }),
      commit: step("commit", 10, { version }, { baseVersion: version - 1, value: version }),
      release: step("release", 20, {}),
      events: events.map((type, i) => ({ type, fileId, fence, version, revision: fence + i })),
    };
  };
  const [a, b] = [turn(0, 1, 1), turn(100, 4, 2)];
  const state = { version: 2, lock: null, waiting: [] };
  const log = [...a.events, ...b.events];
  return {
    a,
    b,
    operations: [a, b].flatMap(({ grant, commit, release }) => [grant, commit, release]),
    log,
    finals: { f: { state, value: 2, firstVersion: 0 } },
    watchers: [{ f: { ...state } }],
    followers: [log],
  };
}

test("a sound history has no violation", () => {
  expect(check(soundHistory())).toEqual([]);
});

test.each([
  ["holds that overlap", "one holder", ({ a }) => (a.release.startedAt = 200)],
  ["a grant logged on a held file", "one holder", ({ log }) => log.splice(2, 1)],
  [
    "an expiry within the lease",
    "one holder",
    ({ a }) => Object.assign(a.events[2], { type: "expired", at: new Date(12).toISOString() }),
  ],
  ["a fence given twice", "fences rise", ({ b }) => (b.grant.reply.lock.fence = 1)],
  ["a fence that falls", "fences rise", ({ a }) => (a.grant.reply.lock.fence = 9)],
  ["a vanished commit", "nothing acknowledged is lost", ({ log }) => log.splice(1, 1)],
  ["a value written twice", "no lost update", ({ b }) => (b.commit.value = 1)],
  ["a counter that is short", "no lost update", ({ finals }) => (finals.f.value = 1)],
  ["a former holder's commit", "no stale commit", ({ a }) => (a.commit.startedAt = 150)],
  ["a commit on an old base", "no stale commit", ({ b }) => (b.commit.baseVersion = 0)],
  [
    "a refused commit that was stored",
    "no stale commit",
    ({ b }) => (b.commit.reply = { code: "lock_lost" }),
  ],
  ["an end logged twice", "each end is logged once", ({ log }) => log.push(log.at(-1))],
  ["a watcher left behind", "watchers end true", ({ watchers }) => (watchers[0].f.version = 1)],
  ["a missed event", "watchers end true", ({ followers, log }) => (followers[0] = log.slice(1))],
  ["a fault of the server", "clear answers", ({ b }) => (b.release.reply = { code: "internal" })],
])("%s breaks the promise: %s", (_, promise, spoil) => {
  const history = soundHistory();
  spoil(history);
  expect(check(history).map((violation) => violation.promise)).toContain(promise);
});
