import { describe, expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOfficeOver, transports } from "../../../e2e/support/office.ts";
import { noSweep, openSite } from "../../../e2e/support/vitest.ts";
import { MINUTE } from "../../time.ts";

describe.each(transports)("over %s", (transport) => {
  test("a commit needs a live token and the current version", async () => {
    const { site, app } = await openOfficeOver(transport);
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
    const { app } = await openOfficeOver(transport);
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
    const { app } = await openOfficeOver(transport);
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
    const { admin, fileId } = await openOfficeOver(transport);
    expect((await admin.call("locks.acquire", { fileId, kind: "program" })).code).toBe("forbidden");
    expect((await admin.call("locks.commit", { fileId, baseVersion: 1 })).code).toBe("forbidden");
    expect((await admin.call("locks.announce", { fileId })).code).toBe("forbidden");
  });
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
