import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openLegal } from "../../e2e/support/legal.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";

async function openFollowed() {
  const office = await openLegal();
  const { site, alice, bob, legal } = office;
  // It tells too, and nobody may hear twice.
  if (onPostgresql) await site.addNode();
  await must(bob.call("follows.add", { folderId: legal }));
  const notices = async () => (await must(bob.call("inbox.list"))).events.reverse();
  let heard = 0;
  return {
    ...office,
    notices,
    /** Awaits the next notices, which must be these and no others. */
    async hears(...expected) {
      const news = async () =>
        (await notices()).slice(heard).map((one) => `${one.type} ${one.name}`);
      await expect.poll(news).toEqual(expected);
      heard += expected.length;
    },
    async add(name, folderId, more = "") {
      const route = `/documents?name=${name}&folderId=${folderId}${more}`;
      return (await (await must(alice.fetch(route, { method: "POST", body: "one" }))).json()).id;
    },
  };
}

test("a follower hears once of what others do at any depth, and only of what they may read", async () => {
  const { alice, bob, admin, legal, inner, filed, add, hears, notices } = await openFollowed();
  await must(bob.call("follows.add", { folderId: inner }));
  await must(bob.call("documents.rename", { id: filed, name: "mine.txt" }));
  await add("secret.txt", inner, `&access={"read":[],"edit":[]}`);
  const id = await add("a.txt", inner);
  await must(alice.call("documents.rename", { id, name: "b.txt" }));
  await must(alice.checkIn(id, "two", { baseVersion: 1 }));
  await hears("created a.txt", "renamed b.txt", "committed b.txt");

  await must(alice.call("documents.move", { id, folderId: null }));
  await must(alice.call("folders.rename", { id: inner, name: "Old" }));
  await must(alice.call("documents.delete", { id: filed }));
  await hears("moved b.txt", "folder_renamed Old", "deleted mine.txt");
  await must(alice.call("folders.delete", { id: inner }));
  await expect.poll(async () => (await notices()).at(-1).type).toBe("folder_deleted");
  for (const [command, body] of [
    ["documents.timeline", { id }],
    ["audit.list", {}],
    ["events.list", { after: 0, allApps: true, limit: 1000 }],
  ]) {
    const { events } = await must(admin.call(command, body));
    expect(events.filter((one) => one.followed || one.type === "inbox.changed")).toEqual([]);
  }

  await must(alice.call("folders.share", { id: legal, access: { read: [], edit: [] } }));
  expect((await must(bob.call("follows.list"))).follows).toMatchObject([
    { name: null },
    { name: null },
  ]);
  expect((await notices()).filter((one) => one.fileId !== id)).toMatchObject([
    { type: "deleted", gone: true },
    { type: "folder_deleted", gone: true },
  ]);
});

test("a burst does not bury the inbox", async () => {
  const { site, alice, bob, id, inner, filed, add, notices } = await openFollowed();
  await must(bob.call("follows.add", { documentId: id }));
  for (const baseVersion of [1, 2, 3])
    await must(alice.checkIn(filed, `v${baseVersion}`, { baseVersion }));
  for (let at = 0; at < limits.noticesPerSpell + 3; at++) await add(`${at}.txt`, inner);
  await must(alice.call("documents.rename", { id, name: "last.txt" }));
  const newest = async () => (await notices()).at(-1)?.name;
  await expect.poll(newest).toBe("last.txt");
  const told = await notices();
  expect(told.map(({ type, more }) => more ?? type)).toEqual([
    "committed",
    ...Array(limits.noticesPerSpell - 1).fill("created"),
    true,
    "renamed",
  ]);
  site.skipTime(limits.noticeSpellMs);
  await must(bob.call("follows.remove", { id }));
  await must(alice.call("documents.rename", { id, name: "untold.txt" }));
  await add("later.txt", inner);
  await expect.poll(newest).toBe("later.txt");
  expect(await notices()).toHaveLength(told.length + 1);
});
