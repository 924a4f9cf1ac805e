import { describe, expect, test } from "vitest";
import { must, refused } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY } from "../time.ts";

async function office(env?) {
  const opened = await openOffice(env);
  const { site, alice, admin, id, state } = opened;
  return {
    ...opened,
    copies: async (person) =>
      (await must(person.call("documents.get", { id }))).copies.map(
        ({ way, version }) => `${way} ${version}`,
      ),
    downloadOld: async (person, version) =>
      (await person.fetch(`/documents/${id}/content?version=${version}`)).text(),
    forceUnlock: async () =>
      must(
        admin.call("locks.break", { fileId: id, fence: (await state()).lock.fence, reason: "Now" }),
      ),
    share: (edit) => must(alice.call("documents.share", { id, access: { read: [], edit } })),
    rename: (name) => must(alice.call("documents.rename", { id, name })),
    async pruneLog() {
      site.skipTime(2 * DAY);
      await site.prune();
      expect(await site.core.journal.database.read.event.count()).toBe(0);
    },
  };
}

describe("copies", () => {
  test("every download that was never checked in is remembered, also once it is a draft", async () => {
    const { alice, bob, id, edit, download, copies } = await office();
    await download(bob);
    await edit(alice, "two");
    await download(bob);
    await bob.read(id);
    expect(await copies(bob)).toEqual(["download 2", "download 1"]);
    expect(await bob.checkIn(id, "from one", { baseVersion: 1 })).toHaveProperty("draftId");
    await must(bob.checkIn(id, "from two", { baseVersion: 2 }));
    expect(await copies(bob)).toEqual(["upload 3", "download 1"]);
  });

  test("the ordinary cycle leaves one copy at each check-in", async () => {
    const { alice, bob, id, edit, download, copies } = await office();
    expect(await copies(alice)).toEqual(["upload 1"]);
    for (const version of [1, 3, 5]) {
      await download(alice);
      expect(await copies(alice)).toEqual([`download ${version}`]);
      await must(alice.checkIn(id, "mine", { baseVersion: version }));
      expect(await copies(alice)).toEqual([`upload ${version + 1}`]);
      await edit(bob, "theirs");
    }
  });

  test("a save in the page is no copy, but is the default base as a download is", async () => {
    const { bob, id, edit, download, downloadOld, copies } = await office();
    const defaultBase = async () => (await must(bob.call("documents.get", { id }))).copyVersion;
    await download(bob);
    await edit(bob, "a typo less");
    expect([await copies(bob), await defaultBase()]).toEqual([["download 1"], 2]);
    await must(bob.checkIn(id, "three"));
    await downloadOld(bob, 2);
    expect([await copies(bob), await defaultBase()]).toEqual([
      ["upload 3", "download 2", "download 1"],
      2,
    ]);
  });

  test("a check-in may forget the other copies, but not one downloaded while it is sent", async () => {
    const { site, alice, bob, id, edit, download, downloadOld, copies } = await office();
    for (const text of ["two", "three"]) {
      await download(bob);
      await edit(alice, text);
    }
    await refused("stale_version", bob.checkIn(id, "refused", { baseVersion: 2, onlyCopy: true }));
    expect(await copies(bob)).toEqual(["download 2", "download 1"]);

    const chunks = () => site.core.journal.database.read.chunk.count();
    const before = await chunks();
    async function* body() {
      yield Buffer.alloc(300_000);
      await expect.poll(chunks).toBe(before + 1);
      site.skipTime(1000);
      await downloadOld(bob, 1);
    }
    const route = `/documents/${id}/check-in?baseVersion=3&onlyCopy=true`;
    await must(bob.fetch(route, { method: "POST", body: body(), duplex: "half" }));
    expect(await copies(bob)).toEqual(["upload 4", "download 1"]);
  });

  test("an upload that was worked on and refused is remembered past the next download", async () => {
    const { alice, bob, id, edit, download, copies } = await office();
    await edit(bob, "two");
    expect(await alice.checkIn(id, "from one", { baseVersion: 1 })).toHaveProperty("draftId");
    await download(alice);
    expect(await copies(alice)).toEqual(["download 2", "download 1"]);
  });

  test("a file whose base nobody knows is a draft", async () => {
    const { alice, id, draftText } = await office();
    const refusal = await alice.checkIn(id, "by mail", { baseVersion: 0 });
    expect(refusal).toMatchObject({ code: "stale_version", cause: "no_copy" });
    expect(await draftText(alice, refusal.draftId)).toBe("by mail");
  });
});

test("after a force-unlock, a fresh download of the current version starts afresh", async () => {
  const { alice, bob, id, take, edit, download, downloadOld, forceUnlock } = await office();
  await edit(alice, "two");
  await must(take(bob, { kind: "checkout" }));
  await download(bob);
  await forceUnlock();
  await bob.read(id);
  await downloadOld(bob, 1);
  const lastByte = { headers: { range: "bytes=-1" } };
  await (await must(bob.fetch(`/documents/${id}/content`, lastByte))).text();
  expect(await bob.checkIn(id, "three", { baseVersion: 2 })).toMatchObject({ reason: "broken" });
  await download(bob);
  expect(await bob.checkIn(id, "three")).toEqual({ ok: true, version: 3 });
});

describe("once the log is pruned", () => {
  const shortLog = { DOORPLATE_KEEP_EVENTS: "1d" };

  test("a holder who loses their rights gets a draft, under the name that they knew", async () => {
    const { alice, bob, carol, id, take, share, rename, pruneLog, draftText } =
      await office(shortLog);
    await rename("second.txt");
    await must(take(bob, { kind: "checkout", ttlMs: 7 * DAY }));
    await pruneLog();
    await share([]);
    await rename("Bob's dismissal.txt");
    await rename("Bob's successor.txt");
    await pruneLog();
    const { draftId } = await refused("not_found", bob.checkIn(id, "a week's work"));
    expect(await draftText(bob, draftId)).toBe("a week's work");

    await must(alice.call("documents.delete", { id }));
    await must(alice.call("documents.purge", { id }));
    await pruneLog();
    await refused("not_found", bob.checkIn(id, "after the erasure"));
    const { drafts } = await must(bob.call("drafts.list"));
    expect(drafts.map(({ name }) => name)).toEqual(["second.txt", "second.txt"]);
    expect(await carol.checkIn(id, "a stranger's")).not.toHaveProperty("draftId");
  });

  test("a force-unlock still stops a check-in, and says why", async () => {
    const { bob, id, take, download, forceUnlock, pruneLog } = await office(shortLog);
    await must(take(bob, { kind: "checkout" }));
    await download(bob);
    await forceUnlock();
    await pruneLog();
    expect(await bob.checkIn(id, "two")).toMatchObject({
      reason: "broken",
      event: { reason: "Now", actor: { userId: "root" } },
    });
  });
});

test("a program's lock leaves no sitting, and an erased document only its holders'", async () => {
  const { site, alice, bob, carol, id, edit, download } = await office();
  await must((await site.app("crm")).call("locks.acquire", { fileId: "job" }));
  await download(carol);
  await download(bob);
  await edit(bob, "two");
  await must(bob.call("documents.link", { id }));
  await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.purge", { id }));
  expect(await site.core.journal.database.read.sitting.findMany()).toMatchObject([
    { personId: "bob", way: "any", name: "contract.txt" },
  ]);
});
