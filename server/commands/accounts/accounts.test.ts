import { describe, expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { noSweep, onPostgresql, openSite } from "../../../e2e/support/vitest.ts";
import { MINUTE } from "../../time.ts";

describe("people", () => {
  test("a disabled person is cut off at once: keys, sockets, locks and places", async () => {
    const { site, alice, bob, admin, id, take, state } = await openOffice();
    const socket = await (onPostgresql ? bob.at(await site.addNode()) : bob).socket();
    const { token } = await must(take(bob, { kind: "checkout" }));
    const { id: other } = await must(alice.upload("other", ""));
    await must(alice.call("locks.acquire", { fileId: other }));
    const waiting = bob.call("locks.acquire", { fileId: other, waitMs: 50_000 });
    await expect.poll(() => site.core.journal.database.read.waiter.count()).toBe(1);

    await must(admin.call("people.update", { userId: "bob", disabled: true }));
    expect((await state()).lock).toBeNull();
    expect((await bob.save(id, "x", { token, baseVersion: 1 })).status).toBe(401);
    expect([
      (await take(bob)).status,
      (await bob.call("documents.list")).status,
      (await waiting).status,
    ]).toEqual([401, 401, 401]);
    await expect.poll(() => socket.connected).toBe(false);
    await expect(bob.socket()).rejects.toMatchObject({ data: { code: "unauthenticated" } });

    await must(admin.call("people.update", { userId: "bob", disabled: false }));
    expect((await take(bob)).status).toBe(401);
    const body = JSON.stringify({ username: "bob", password: bob.password });
    expect((await site.caller().fetch("/sign-in", { method: "POST", body })).status).toBe(200);
  });

  test("a command that was queued before its caller was disabled is judged after", async () => {
    const { site, bob, take, state } = await openOffice();
    await site.stopIndexing();
    await must(bob.call("session.get"));
    let open;
    const gate = site.core.journal.write(() => new Promise((resolve) => (open = resolve)));
    const disabling = site.operate("people.update", { userId: "bob", disabled: true });
    await expect.poll(() => site.core.journal.queued).toBe(2);
    const taking = take(bob);
    await expect.poll(() => site.core.locks.queued).toBe(1);
    open();
    await Promise.all([gate, disabling]);
    expect([(await taking).code, (await state()).lock]).toEqual(["unauthenticated", null]);
  });

  test("only an admin manages people, names are unique, and the last admin stays", async () => {
    const { alice, admin } = await openOffice();
    const person = { username: "Zhang.Wei", name: "张伟", password: "long enough" };
    expect((await alice.call("people.add", person)).code).toBe("forbidden");
    expect((await alice.call("people.update", { userId: "alice", admin: true })).code).toBe(
      "forbidden",
    );
    expect((await admin.call("people.add", { ...person, password: "short" })).field).toBe(
      "password",
    );
    expect(await admin.call("people.add", person)).toMatchObject({
      userId: "zhang.wei",
      admin: false,
    });
    expect((await admin.call("people.add", { ...person, username: "ｚhang.wei " })).cause).toBe(
      "name_taken",
    );
    expect((await alice.call("people.list", { search: "张" })).people).toMatchObject([
      { userId: "zhang.wei" },
    ]);
    expect((await admin.call("people.update", { userId: "root", disabled: true })).cause).toBe(
      "last_admin",
    );
    expect((await admin.call("people.update", { userId: "root", admin: false })).cause).toBe(
      "last_admin",
    );
  });

  test("an admin who is one no longer loses what they held as one", async () => {
    const { site, alice, admin, id, take } = await openOffice();
    const app = await site.app("crm");
    await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
    await must(take(admin));
    await must(admin.call("locks.acquire", { app: "crm", fileId: "f" }));
    await site.operate("people.update", { userId: "root", admin: false });
    expect((await take(alice)).ok).toBe(true);
    expect((await app.call("locks.list")).locks).toEqual([]);
    expect((await admin.call("locks.list")).code).toBe("forbidden");
  });

  test("the admin frees everything that one person holds", async () => {
    const { alice, bob, admin, take } = await openOffice();
    await must(take(alice));
    for (const name of ["a", "b"])
      await must(
        bob.call("locks.acquire", {
          fileId: (await must(bob.upload(name, ""))).id,
          kind: "checkout",
        }),
      );
    expect(await admin.call("people.free", { userId: "bob", reason: "on leave" })).toEqual({
      ok: true,
      broken: 2,
    });
    expect((await admin.call("locks.list")).locks).toMatchObject([{ userId: "alice" }]);
  });

  test("no password, key or token is stored or logged as it was given", async () => {
    const { site, alice, take } = await openOffice({ DOORPLATE_LOG_LEVEL: "debug" });
    const { token } = await must(take(alice));
    const { db } = await site.core.journal.view();
    const rows = await Promise.all(
      [db.person, db.key, db.fileLock, db.event].map((table) => table.findMany()),
    );
    const stored = JSON.stringify([rows, site.logs], (_, value) =>
      typeof value === "bigint" ? 0 : value,
    );
    for (const secret of [alice.password, alice.key, token]) expect(stored).not.toContain(secret);
  });
});

describe("apps", () => {
  async function host(choices?) {
    const site = await openSite(noSweep);
    const app = await site.app("crm", choices);
    const ticketFor = async (role, more = {}) =>
      (
        await must(
          app.call("tickets.create", {
            userId: "u1",
            userName: "张伟",
            fileIds: ["f"],
            role,
            ...more,
          }),
        )
      ).ticket;
    const as = async (role, more?) => site.caller(await ticketFor(role, more));
    return { site, app, ticketFor, as };
  }

  test("a ticket acts as its person, on its files, in its role", async () => {
    const { as } = await host();
    const [viewer, editor, boss] = [
      await as("viewer"),
      await as("editor"),
      await as("admin", { userId: "u2" }),
    ];
    expect((await viewer.call("locks.acquire", { fileId: "f" })).code).toBe("forbidden");
    expect((await editor.call("locks.acquire", { fileId: "g" })).code).toBe("forbidden");
    const { lock } = await must(
      editor.call("locks.acquire", { fileId: "f", userId: "someone else" }),
    );
    expect(lock).toMatchObject({ userId: "u1", userName: "张伟", kind: "edit", app: "crm" });
    expect((await viewer.call("locks.status", { fileIds: ["f"] })).files[0].lock).toEqual(lock);
    const breaking = { fileId: "f", fence: lock.fence, reason: "x" };
    expect([
      (await editor.call("locks.break", breaking)).code,
      (await boss.call("locks.break", breaking)).ok,
    ]).toEqual(["forbidden", true]);
    expect(
      (
        await boss.call("tickets.create", {
          userId: "x",
          userName: "x",
          fileIds: ["g"],
          role: "admin",
        })
      ).code,
    ).toBe("forbidden");
  });

  test("a ticket expires, and a renewed one keeps its hold and its socket", async () => {
    const { site, as, ticketFor } = await host();
    const old = await as("editor");
    const [kept, lapsing] = [await old.socket(), await old.socket()];
    const { token } = await must(kept.call("locks.acquire", { fileId: "f" }));
    expect(
      (await kept.call("tickets.renew", { ticket: await ticketFor("editor", { userId: "u2" }) }))
        .code,
    ).toBe("forbidden");
    await must(
      kept.call("tickets.renew", { ticket: await ticketFor("editor", { ttlMs: 60 * MINUTE }) }),
    );
    site.skipTime(16 * MINUTE);
    expect((await old.call("locks.heartbeat", { fileId: "f", token })).code).toBe(
      "unauthenticated",
    );
    await site.sweep();
    await expect.poll(() => lapsing.connected).toBe(false);
    expect((await kept.call("locks.heartbeat", { fileId: "f", token })).ok).toBe(true);
  });

  test("revoking a key ends its tickets and locks, but not holds that moved to the new key", async () => {
    const { site, app, as } = await host();
    const editor = await as("editor");
    await must(editor.call("locks.acquire", { fileId: "f" }));
    await must(app.call("locks.acquire", { fileId: "left behind" }));
    await must(app.call("locks.acquire", { fileId: "checked out", kind: "checkout" }));
    const { token } = await must(app.call("locks.acquire", { fileId: "moved" }));
    const next = site.caller((await site.operate("keys.create", { app: "crm" })).key);
    await must(next.call("locks.heartbeat", { fileId: "moved", token }));

    const socket = await app.socket();
    await Promise.all(
      Array.from({ length: 1100 }, (_, i) =>
        must(socket.call("locks.acquire", { fileId: `${i}` })),
      ),
    );
    await site.operate("keys.revoke", { id: app.keyId });
    for (const caller of [app, editor])
      expect((await caller.call("locks.status", { fileIds: ["f"] })).status).toBe(401);
    expect((await must(next.call("locks.list"))).locks.map((lock) => lock.fileId)).toEqual([
      "moved",
      "checked out",
    ]);
  });

  test("a ticket works from the app's own origins, over both transports, and from no other", async () => {
    const { site, as } = await host({ origins: ["http://oa.test:8080/page"] });
    await site.app("erp", { origins: ["http://erp.test"] });
    const editor = await as("editor");
    const post = (origin) =>
      editor.fetch("/locks/status", {
        method: "POST",
        headers: { origin },
        body: '{"fileIds":["f"]}',
      });
    const allowed = await post("http://oa.test:8080");
    expect([allowed.status, allowed.headers.get("access-control-allow-origin")]).toEqual([
      200,
      "http://oa.test:8080",
    ]);
    expect(allowed.headers.has("access-control-allow-credentials")).toBe(false);
    expect((await post("http://erp.test")).status).toBe(403);
    expect((await post("http://other.test")).headers.has("access-control-allow-origin")).toBe(
      false,
    );
    expect(
      (await editor.socket({ extraHeaders: { origin: "http://oa.test:8080" } })).connected,
    ).toBe(true);
    await expect(
      editor.socket({ extraHeaders: { origin: "http://erp.test" } }),
    ).rejects.toMatchObject({ data: { code: "forbidden" } });
  });

  test("an app's rate limit, once set, refuses with the time to wait", async () => {
    const { app } = await host({ requestsPerSecond: 1 });
    const socket = await app.socket();
    const replies = await Promise.all(
      Array.from({ length: 50 }, () => socket.call("locks.status", { fileIds: [] })),
    );
    expect(replies.find((reply) => !reply.ok)).toMatchObject({
      code: "rate_limited",
      retryAfterMs: expect.any(Number),
    });
  });
});
