import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { noSweep, onPostgresql, openSite } from "../../../e2e/support/vitest.ts";
import { DAY, MINUTE } from "../../time.ts";

async function watched(env = noSweep) {
  const site = await openSite(env);
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bob = await site.person("bob");
  const { id: fileId } = await must(alice.upload("a.txt", "one"));
  const watcher = await bob.socket();
  await must(watcher.call("locks.watch", { fileIds: [fileId] }));
  const changes = watcher.pushes["file.changed"];
  const heard = () => expect.poll(() => changes.map((change) => change.event.type));
  return { site, alice, bob, fileId, watcher, changes, heard };
}

test("a watcher is pushed each change with the state, but no heartbeat and no token", async () => {
  const { alice, fileId, changes, heard } = await watched();
  const { token, lock } = await must(alice.call("locks.acquire", { fileId }));
  await heard().toEqual(["acquired"]);
  expect(changes[0]).toMatchObject({ fileId, lock, version: 1, revision: lock.fence, waiting: [] });
  await must(alice.call("locks.heartbeat", { fileId, token }));
  await must(alice.save(fileId, "two", { token, baseVersion: 1 }));
  await must(alice.call("locks.release", { fileId, token }));
  await heard().toEqual(["acquired", "committed", "released"]);
  expect(changes.at(-1)).toMatchObject({ lock: null, version: 2 });
  expect(JSON.stringify(changes)).not.toMatch(/token/i);
});

test("the cron job breaks a silent lock and pushes the expiry like a release", async () => {
  const env = {
    DOORPLATE_HEARTBEAT: "100ms",
    DOORPLATE_TIMEOUT: "500ms",
    DOORPLATE_SWEEP: "* * * * * *",
  };
  const { alice, fileId, changes, heard } = await watched(env);
  await must(alice.call("locks.acquire", { fileId }));
  await heard().toEqual(["acquired", "expired"]);
  expect(changes[1]).toMatchObject({ lock: null, event: { userName: "Alice Chen" } });
});

test("a sweep that found a lock expired does not revoke it once it is renewed", async () => {
  const { site, alice, fileId } = await watched();
  const { token } = await must(alice.call("locks.acquire", { fileId }));
  // The sweeper stalls between finding the lock and writing. Here the clock runs on and back instead.
  const { locks } = site.core;
  const settle = locks.settle.bind(locks);
  locks.settle = async (found) => {
    expect(found).toHaveLength(1);
    site.skipTime(-2 * MINUTE);
    expect((await alice.call("locks.heartbeat", { fileId, token })).ok).toBe(true);
    site.skipTime(2 * MINUTE);
    return settle(found);
  };
  site.skipTime(31 * MINUTE);
  await site.sweep();
  expect((await alice.call("locks.heartbeat", { fileId, token })).ok).toBe(true);
});

test("one sweep ends more locks than fit in a slice", async () => {
  const site = await openSite(noSweep);
  const socket = await (await site.app("crm")).socket();
  await Promise.all(
    Array.from({ length: 700 }, (_, i) => must(socket.call("locks.acquire", { fileId: `${i}` }))),
  );
  site.skipTime(30 * MINUTE);
  await site.sweep();
  const { db } = await site.core.journal.view();
  expect([await db.fileLock.count(), await db.event.count({ where: { type: "expired" } })]).toEqual(
    [0, 700],
  );
});

test("a dropped socket marks its holder away, and the same token brings them back", async () => {
  const { alice, bob, fileId, changes, heard } = await watched();
  const first = await alice.socket();
  const { token } = await must(first.call("locks.acquire", { fileId }));
  first.close();
  await heard().toEqual(["acquired", "away"]);
  expect(changes[1].lock.awaySince).toMatch(/Z$/);
  expect((await bob.call("locks.acquire", { fileId })).code).toBe("locked");
  const { lock } = await must((await alice.socket()).call("locks.heartbeat", { fileId, token }));
  expect(lock.awaySince).toBeNull();
  await heard().toEqual(["acquired", "away", "back"]);
});

test("an old socket that closes late does not mark a reconnected holder away", async () => {
  const { site, alice, fileId } = await watched();
  const [old, fresh] = [await alice.socket(), await alice.socket()];
  const { token } = await must(old.call("locks.acquire", { fileId }));
  await must(fresh.call("locks.heartbeat", { fileId, token }));
  old.close();
  await expect.poll(() => site.core.connections.all.size).toBe(2);
  await site.core.journal.idle();
  expect(
    (await alice.call("locks.status", { fileIds: [fileId] })).files[0].lock.awaySince,
  ).toBeNull();
});

test("a release with grace ends as released, and neither a late heartbeat nor a late goodbye matters", async () => {
  const { site, alice, fileId } = await watched();
  const page = await must(alice.call("locks.acquire", { fileId }));
  await must(alice.call("locks.release", { fileId, token: page.token, graceMs: MINUTE }));
  const reloaded = await must(alice.call("locks.acquire", { fileId, replace: page.lock.fence }));
  expect(
    (await alice.call("locks.release", { fileId, token: page.token, graceMs: 1 })).released,
  ).toBe(false);
  site.skipTime(2 * MINUTE);

  const held = { fileId, token: reloaded.token };
  expect((await alice.call("locks.release", { ...held, graceMs: MINUTE })).released).toBe(true);
  expect((await alice.call("locks.heartbeat", held)).ok).toBe(true);
  site.skipTime(MINUTE);
  expect(await alice.call("locks.heartbeat", held)).toMatchObject({
    code: "lock_lost",
    reason: "released",
  });
});

test("an unwatch sent right behind its watch stands", async () => {
  const { alice, fileId, watcher, changes, heard } = await watched();
  const { id: other } = await must(alice.upload("b.txt", ""));
  await Promise.all(
    ["locks.watch", "locks.unwatch"].map((name) => must(watcher.call(name, { fileIds: [other] }))),
  );
  await must(alice.call("locks.acquire", { fileId: other }));
  await must(alice.call("locks.acquire", { fileId }));
  await heard().toEqual(["acquired"]);
  expect(changes[0].fileId).toBe(fileId);
});

test("the log is read from a cursor, and a waiting read ends at the next event", async () => {
  const site = await openSite(noSweep);
  const [crm, erp] = [await site.app("crm"), await site.app("erp")];
  for (const fileId of ["a", "b", "c"]) await must(crm.call("locks.announce", { fileId }));
  const first = await must(crm.call("events.list", { after: 0, limit: 2 }));
  const rest = await must(crm.call("events.list", { after: first.revision }));
  expect([...first.events, ...rest.events].map((event) => event.fileId)).toEqual(["a", "b", "c"]);

  const waiting = crm.call("events.list", { after: rest.revision, waitMs: 50_000 });
  await must(erp.call("locks.announce", { fileId: "theirs" }));
  await must(crm.call("locks.announce", { fileId: "d" }));
  expect((await waiting).events).toMatchObject([
    { fileId: "d", type: "committed", app: "crm", version: 1 },
  ]);
  expect(
    (await crm.call("events.list", { after: (await waiting).revision, waitMs: 20 })).events,
  ).toEqual([]);
});

test("a few events are found among very many, across a gap in the revisions", async () => {
  const site = await openSite(noSweep);
  const [app, admin] = [await site.app("crm"), await site.person("root", { admin: true })];
  const log = (space, fileId, count) =>
    site.core.journal.write(async (write) => {
      for (let i = 0; i < count; i++)
        write.log({ space, fileId }, "committed", { userId: fileId, userName: "x" });
    });
  await log("crm", "mine", 1);
  await log("crm", "another", 1100);
  await log("erp", "another", 21_000);
  await log("crm", "mine", 1);
  await site.core.journal.write(async (write) => void (write.revision += 1e15));
  await log("crm", "mine", 1);

  const { ticket } = await must(
    app.call("tickets.create", {
      userId: "u",
      userName: "u",
      fileIds: ["mine"],
      role: "viewer",
    }),
  );
  const first = await must(site.caller(ticket).call("events.list", { after: 0, limit: 2 }));
  const rest = await must(site.caller(ticket).call("events.list", { after: first.revision }));
  expect([first.events.length, rest.events.length]).toEqual([2, 1]);
  const newest = await must(admin.call("audit.list", { userId: "mine", limit: 2 }));
  const oldest = await must(admin.call("audit.list", { userId: "mine", cursor: newest.cursor }));
  expect([...newest.events, ...oldest.events].reverse()).toEqual([...first.events, ...rest.events]);
});

test("pruning erases what is old, answers older cursors with resync, and lets no fence fall", async () => {
  const site = await openSite({ ...noSweep, DOORPLATE_KEEP_EVENTS: "30d" });
  const app = await site.app("crm");
  const alice = await site.person("alice");
  await must(
    fetch(`${site.url}/api/v1/sign-in`, {
      method: "POST",
      body: JSON.stringify({ username: "alice", password: alice.password }),
    }),
  );
  const { lock, token } = await must(app.call("locks.acquire", { fileId: "f", ttlMs: MINUTE }));
  await must(app.call("locks.commit", { fileId: "f", token, baseVersion: 0, requestId: "r" }));
  site.skipTime(MINUTE);
  await site.sweep();
  const { db, revision } = await site.core.journal.view();
  const counts = () =>
    Promise.all([db.signIn, db.spentToken, db.receipt].map((table) => table.count()));

  await site.prune();
  expect(await counts()).toEqual([1, 1, 1]);
  site.skipTime(31 * DAY);
  await must(app.call("locks.announce", { fileId: "recent" }));
  await site.prune();
  expect(await counts()).toEqual([0, 0, 0]);

  expect(await app.call("events.list", { after: revision - 1 })).toMatchObject({
    status: 410,
    code: "resync",
    revision: revision + 1,
  });
  expect((await app.call("events.list", { after: revision })).events).toMatchObject([
    { fileId: "recent" },
  ]);
  const again = await app.call("locks.acquire", { fileId: "f" });
  expect(again.lock.fence).toBeGreaterThan(lock.fence);
  expect(again.version).toBe(1);
});

test.runIf(onPostgresql)(
  "a change on one node reaches the other's watchers, and an expiry is announced once",
  async () => {
    const { site, alice, fileId, heard } = await watched();
    const other = await site.addNode();
    await must(alice.at(other).call("locks.acquire", { fileId }));
    site.skipTime(30 * MINUTE);
    await Promise.all([site.sweep(), other.sweep(), site.sweep(), other.sweep()]);
    await must(alice.at(other).call("locks.acquire", { fileId }));
    await heard().toEqual(["acquired", "expired", "acquired"]);
  },
);
