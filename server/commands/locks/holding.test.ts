import { describe, expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { noSweep, openSite } from "../../../e2e/support/vitest.ts";
import { WINDOW } from "../../locks/list.ts";
import { DAY, MINUTE } from "../../time.ts";

const TOKEN = "a-token-of-my-own-choosing";

describe.each(["HTTP", "Socket.IO"])("over %s", (transport) => {
  const via = (caller) => (transport === "HTTP" ? caller : caller.socket());

  async function office(env = noSweep) {
    const site = await openSite(env);
    const people = [
      await site.person("alice", { name: "Alice Chen" }),
      await site.person("bob", { name: "Bob Li" }),
      await site.person("root", { name: "The Admin", admin: true }),
    ];
    const { id: fileId } = await must(people[0].upload("contract.txt", "one"));
    const [alice, bob, admin] = await Promise.all(people.map(via));
    return { site, alice, bob, admin, fileId, app: await via(await site.app("crm")) };
  }

  test("one person holds a file, and the other is told who", async () => {
    const { alice, bob, fileId } = await office();
    const hold = await alice.call("locks.acquire", { fileId, note: "clause 4" });
    expect(hold).toMatchObject({
      ok: true,
      version: 1,
      ttlMs: 30 * MINUTE,
      heartbeatMs: 5 * MINUTE,
    });
    expect(hold.lock).toEqual({
      fileId,
      kind: "edit",
      userId: "alice",
      userName: "Alice Chen",
      fence: expect.any(Number),
      note: "clause 4",
      acquiredAt: expect.stringMatching(/Z$/),
      lastHeartbeat: hold.lock.acquiredAt,
      expiresAt: new Date(Date.parse(hold.lock.acquiredAt) + 30 * MINUTE).toISOString(),
      awaySince: null,
    });
    expect(Math.abs(Date.parse(hold.lock.acquiredAt) - Date.now())).toBeLessThan(10 * MINUTE);

    const refusal = await bob.call("locks.acquire", { fileId });
    expect(refusal).toMatchObject({ ok: false, code: "locked", lock: hold.lock });
    const status = await bob.call("locks.status", { fileIds: [fileId] });
    expect(status.files).toEqual([
      { fileId, lock: hold.lock, version: 1, revision: status.revision, waiting: [] },
    ]);
    expect(JSON.stringify([refusal, status])).not.toContain(hold.token);

    expect(await alice.call("locks.release", { fileId, token: hold.token })).toEqual({
      ok: true,
      released: true,
    });
    expect((await bob.call("locks.acquire", { fileId })).lock.fence).toBeGreaterThan(
      hold.lock.fence,
    );
    expect(await alice.call("locks.heartbeat", { fileId, token: hold.token })).toMatchObject({
      code: "lock_lost",
      reason: "released",
      event: { type: "released", fence: hold.lock.fence },
    });
  });

  test("200 simultaneous acquires of one file give exactly one winner", async () => {
    const { app } = await office();
    const replies = await Promise.all(
      Array.from({ length: 200 }, (_, i) =>
        app.call("locks.acquire", { fileId: "one", userId: `u${i}` }),
      ),
    );
    const winners = replies.filter((reply) => reply.ok);
    expect(winners).toHaveLength(1);
    const losers = replies.filter((reply) => reply.code === "locked");
    expect(losers.map((reply) => reply.lock)).toEqual(Array(199).fill(winners[0].lock));
  });

  test("the next person gets the file at the deadline, with the cron job stopped", async () => {
    const { site, alice, bob, fileId } = await office();
    const { token } = await must(alice.call("locks.acquire", { fileId }));
    site.skipTime(29 * MINUTE);
    expect((await bob.call("locks.acquire", { fileId })).code).toBe("locked");
    site.skipTime(MINUTE);
    expect((await bob.call("locks.acquire", { fileId })).ok).toBe(true);
    expect(await alice.call("locks.heartbeat", { fileId, token })).toMatchObject({
      code: "lock_lost",
      reason: "expired",
      event: { type: "expired", userId: "alice" },
    });
  });

  test("status and the list show no lock that is past its deadline", async () => {
    const { site, alice, admin, fileId } = await office();
    await must(alice.call("locks.acquire", { fileId }));
    site.skipTime(30 * MINUTE);
    expect((await admin.call("locks.list")).locks).toEqual([]);
    expect((await alice.call("locks.status", { fileIds: [fileId] })).files[0].lock).toBeNull();
  });

  test("a holder who sends heartbeats outlasts ten timeouts", async () => {
    const { site, alice, bob, fileId } = await office();
    const { token, lock } = await must(alice.call("locks.acquire", { fileId }));
    for (let minutes = 0; minutes < 300; minutes += 15) {
      site.skipTime(15 * MINUTE);
      await site.sweep();
      expect((await alice.call("locks.heartbeat", { fileId, token })).lock.fence).toBe(lock.fence);
    }
    expect((await bob.call("locks.acquire", { fileId })).code).toBe("locked");
  });

  test("an admin breaks only the lock with the fence that they saw", async () => {
    const { alice, bob, admin, fileId } = await office();
    const first = await must(alice.call("locks.acquire", { fileId }));
    const body = { fileId, fence: first.lock.fence, reason: "She has gone home" };
    expect((await bob.call("locks.break", body)).code).toBe("forbidden");
    expect(await admin.call("locks.break", body)).toEqual({ ok: true });
    expect(await alice.call("locks.heartbeat", { fileId, token: first.token })).toMatchObject({
      code: "lock_lost",
      reason: "broken",
      event: {
        reason: "She has gone home",
        userId: "alice",
        actor: { userId: "root", userName: "The Admin" },
      },
    });

    const second = await must(bob.call("locks.acquire", { fileId }));
    expect((await admin.call("locks.break", body)).code).toBe("not_found");
    expect((await bob.call("locks.heartbeat", { fileId, token: second.token })).ok).toBe(true);
  });

  test("a token works only for the caller that it was granted to", async () => {
    const { alice, bob, admin, fileId } = await office();
    const { token } = await must(alice.call("locks.acquire", { fileId }));
    for (const other of [bob, admin]) {
      const posing = { fileId, token, userId: "alice" };
      expect(await other.call("locks.heartbeat", posing)).toMatchObject({
        code: "lock_lost",
        reason: "unknown",
      });
      expect((await other.call("locks.release", posing)).released).toBe(false);
      expect((await other.call("locks.acquire", posing)).code).toBe("locked");
    }
    expect((await alice.call("locks.heartbeat", { fileId, token })).ok).toBe(true);
  });

  test("a repeated acquire is the same hold, and one that was released first never is", async () => {
    const { site, app } = await office();
    const hold = await must(app.call("locks.acquire", { fileId: "a", token: TOKEN }));
    expect((await app.call("locks.acquire", { fileId: "a", token: TOKEN })).lock).toEqual(
      hold.lock,
    );

    const late = { fileId: "b", token: TOKEN };
    expect((await app.call("locks.release", late)).released).toBe(false);
    expect(await app.call("locks.acquire", late)).toMatchObject({
      code: "lock_lost",
      reason: "released",
    });
    site.skipTime(DAY);
    expect((await app.call("locks.acquire", late)).ok).toBe(true);
  });

  test("a commit needs a live token and the current version", async () => {
    const { site, app } = await office();
    const fileId = "order/7";
    const { token } = await must(
      app.call("locks.acquire", {
        fileId,
        userId: "u1",
        userName: "张伟",
        ttlMs: MINUTE,
      }),
    );
    const commit = (more) => app.call("locks.commit", { fileId, token, ...more });
    expect((await commit({ baseVersion: 0, token: undefined })).code).toBe("locked");
    expect(await commit({ baseVersion: 0, requestId: "r" })).toEqual({ ok: true, version: 1 });
    expect(await commit({ baseVersion: 0 })).toMatchObject({
      code: "stale_version",
      version: 1,
      userName: "张伟",
    });
    site.skipTime(MINUTE);
    expect(await commit({ baseVersion: 1 })).toMatchObject({
      code: "lock_lost",
      reason: "expired",
    });
    expect(await commit({ baseVersion: 0, requestId: "r" })).toEqual({ ok: true, version: 1 });
    expect((await commit({ baseVersion: 0, requestId: "r", userId: "u2" })).code).toBe("lock_lost");
  });

  test("of simultaneous commits on a free file the first wins, and the rest learn who", async () => {
    const { app } = await office();
    const replies = await Promise.all(
      Array.from({ length: 30 }, (_, i) =>
        app.call("locks.commit", { fileId: "f", baseVersion: 0, userId: `u${i}` }),
      ),
    );
    const winner = `u${replies.findIndex((reply) => reply.ok)}`;
    expect(
      replies.filter((reply) => reply.code === "stale_version" && reply.userId === winner),
    ).toHaveLength(29);
  });

  test("an announcement raises the version and never lowers it", async () => {
    const { app } = await office();
    const announce = async (version?) =>
      (await must(app.call("locks.announce", { fileId: "f", version }))).version;
    expect([
      await announce(),
      await announce(2 ** 40),
      await announce(3),
      await announce(),
    ]).toEqual([1, 2 ** 40, 2 ** 40, 2 ** 40 + 1]);
  });

  test("only an app's key takes program locks, commits and announces", async () => {
    const { admin, fileId } = await office();
    expect((await admin.call("locks.acquire", { fileId, kind: "program" })).code).toBe("forbidden");
    expect((await admin.call("locks.commit", { fileId, baseVersion: 1 })).code).toBe("forbidden");
    expect((await admin.call("locks.announce", { fileId })).code).toBe("forbidden");
  });

  test("file ids are compared exactly, and each app has its own", async () => {
    const { site, app } = await office();
    const ids = [
      "a",
      "A",
      "a ",
      "é",
      "e\u0301",
      "1",
      "01",
      "'; --",
      '"\\',
      "合同😀",
      "汉".repeat(170),
    ];
    for (const fileId of ids)
      expect((await app.call("locks.acquire", { fileId })).lock.fileId).toBe(fileId);
    const { files } = await must(app.call("locks.status", { fileIds: ids }));
    expect(files.map((file) => file.lock.fileId)).toEqual(ids);
    const other = await via(await site.app("erp"));
    expect((await other.call("locks.acquire", { fileId: "a" })).lock.app).toBe("erp");
    expect((await other.call("locks.status", { fileIds: ["a"], app: "crm" })).code).toBe(
      "forbidden",
    );
  });

  test("the admin's list pages, filters and searches every space", async () => {
    const { alice, admin, app, fileId } = await office();
    await must(alice.call("locks.acquire", { fileId }));
    for (const name of ["100%", "1000", "x_y"])
      await must(app.call("locks.acquire", { fileId: name }));
    const list = async (body) =>
      (await must(admin.call("locks.list", body))).locks.map((lock) => lock.name ?? lock.fileId);

    expect(await list({})).toEqual(["contract.txt"]);
    expect(await list({ app: "crm", search: "0%" })).toEqual(["100%"]);
    expect(await list({ allApps: true, search: "CONTRACT" })).toEqual(["contract.txt"]);
    expect(await list({ allApps: true, search: "chen" })).toEqual(["contract.txt"]);
    expect(await list({ allApps: true, kind: "edit" })).toEqual(["contract.txt"]);
    const { cursor } = await must(admin.call("locks.list", { allApps: true, limit: 3 }));
    expect(await list({ allApps: true, limit: 3 })).toEqual(["x_y", "1000", "100%"]);
    expect(await list({ allApps: true, cursor })).toEqual(["contract.txt"]);
    expect((await app.call("locks.list")).locks).toHaveLength(3);
    expect((await app.call("locks.list", { allApps: true })).code).toBe("forbidden");
    expect((await alice.call("locks.list")).code).toBe("forbidden");
  });

  test("racing takeovers leave one holder, and no gap for a third person", async () => {
    const { site, alice, bob, admin, fileId } = await office();
    const second = await via(await site.person("root2", { admin: true }));
    const { lock, token } = await must(alice.call("locks.acquire", { fileId }));
    const takeOver = { fileId, replace: lock.fence };
    expect((await bob.call("locks.acquire", takeOver)).code).toBe("forbidden");
    const [a, third, b] = await Promise.all([
      admin.call("locks.acquire", takeOver),
      bob.call("locks.acquire", { fileId }),
      second.call("locks.acquire", takeOver),
    ]);
    expect([a.ok, b.ok].sort()).toEqual([false, true]);
    expect(third.code).toBe("locked");
    expect((await alice.call("locks.heartbeat", { fileId, token })).reason).toBe("replaced");
  });
});

test("a filtered list misses and repeats nothing where its windows meet", async () => {
  const site = await openSite(noSweep);
  const app = await (await site.app("crm")).socket();
  const rare = [0, 1, WINDOW - 1, WINDOW, WINDOW + 1].map((n) => `file-${n}`);
  // The list runs from the newest, so file-0 is taken last.
  const fileIds = Array.from({ length: WINDOW + 2 }, (_, n) => `file-${n}`).reverse();
  const take = (fileId) =>
    app.call("locks.acquire", { fileId, ttlMs: DAY, userId: rare.includes(fileId) ? "rare" : "x" });
  while (fileIds.length > 0) await Promise.all(fileIds.splice(0, 100).map(take));

  const page = async (body) => {
    const { locks, cursor } = await must(app.call("locks.list", { search: "rare", ...body }));
    return { fileIds: locks.map((lock) => lock.fileId), cursor };
  };
  expect(await page({})).toEqual({ fileIds: rare, cursor: null });
  const first = await page({ limit: 3 });
  expect(first.fileIds).toEqual(rare.slice(0, 3));
  expect(await page({ cursor: first.cursor })).toEqual({ fileIds: rare.slice(3), cursor: null });
});

test("locks, versions and fences outlive a restart", async () => {
  const site = await openSite();
  const app = await site.app("crm");
  const { token, lock } = await must(app.call("locks.acquire", { fileId: "f" }));
  await must(app.call("locks.commit", { fileId: "f", token, baseVersion: 0 }));
  await site.restart();
  expect(await app.call("locks.heartbeat", { fileId: "f", token })).toMatchObject({ version: 1 });
  await must(app.call("locks.release", { fileId: "f", token }));
  await site.restart();
  expect((await app.call("locks.acquire", { fileId: "f" })).lock.fence).toBeGreaterThan(lock.fence);
});

test("commands that arrive together share a commit", async () => {
  const site = await openSite();
  const socket = await (await site.app("crm")).socket();
  const writes = async () =>
    Number((await site.core.journal.database.read.journal.findFirst()).writes);
  const before = await writes();
  const replies = await Promise.all(
    Array.from({ length: 500 }, (_, i) => socket.call("locks.acquire", { fileId: `${i}` })),
  );
  expect(new Set(replies.map((reply) => reply.lock.fence)).size).toBe(500);
  expect((await writes()) - before).toBeLessThan(100);
});

test("a release stores nothing for a document that is missing or closed, and tells neither apart", async () => {
  const site = await openSite(noSweep);
  const [alice, bob] = [await site.person("alice"), await site.person("bob")];
  const closed = await must(alice.upload("pay.txt", "one", { read: [], edit: [] }));
  const probe = async (fileId) => [
    await bob.call("locks.release", { fileId, token: TOKEN }),
    await bob.call("locks.heartbeat", { fileId, token: TOKEN }),
  ];
  const missing = await probe("no-such-document");
  expect(missing).toMatchObject([{ released: false }, { code: "lock_lost", reason: "unknown" }]);
  expect(await probe(closed.id)).toEqual(missing);
  expect(await site.core.journal.database.read.spentToken.count()).toBe(0);

  // Her acquire may still be on its way, and must not be granted.
  const late = { fileId: closed.id, token: TOKEN };
  await must(alice.call("locks.release", late));
  expect(await alice.call("locks.acquire", late)).toMatchObject({ reason: "released" });
});

test("a release may carry its ticket in the body, from the app's origins alone", async () => {
  const site = await openSite(noSweep);
  const app = await site.app("crm", { origins: ["http://crm.test"] });
  const terms = { userId: "e1", userName: "王伟", fileIds: ["f"], role: "editor" };
  const { ticket: bearer } = await must(app.call("tickets.create", terms));
  const { token } = await must(site.caller(bearer).call("locks.acquire", { fileId: "f" }));
  const beacon = (name, origin, body) =>
    site.caller().call(name, { fileId: "f", token, bearer, ...body }, { headers: { origin } });

  expect(await beacon("locks.release", "http://other.test")).toMatchObject({ code: "forbidden" });
  expect(await beacon("locks.release", "null")).toMatchObject({ code: "forbidden" });
  for (const wrong of ["", "nonsense", 7]) {
    const reply = await beacon("locks.release", "http://crm.test", { bearer: wrong });
    expect(reply).toMatchObject({ code: "unauthenticated" });
  }
  const beat = await beacon("locks.heartbeat", "http://crm.test");
  expect(beat).toMatchObject({ code: "unauthenticated" });
  expect(await beacon("locks.release", "http://crm.test")).toMatchObject({ released: true });
  expect(JSON.stringify(site.logs)).not.toContain(bearer);
});

test("a save that was announced is announced once, and known with or without its lock", async () => {
  const site = await openSite(noSweep);
  const app = await site.app("crm");
  const { token } = await must(app.call("locks.acquire", { fileId: "f" }));
  const check = (saveId) => app.call("locks.heartbeat", { fileId: "f", token, saveId });
  const announce = (saveId) => app.call("locks.announce", { fileId: "f", saveId });
  await must(check("first"));
  expect([await announce("first"), await announce("second"), await announce("first")]).toEqual(
    [1, 2, 1].map((version) => ({ ok: true, version })),
  );
  expect(await check("first")).toMatchObject({ code: "stale_version", version: 1 });
  await must(app.call("locks.release", { fileId: "f", token }));
  expect(await check("second")).toMatchObject({ code: "stale_version", version: 2 });
  expect(await check("third")).toMatchObject({ code: "lock_lost" });
});
