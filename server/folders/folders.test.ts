import { expect, onTestFinished, test, vi } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must, refused } from "../../e2e/support/caller.ts";
import { openLegal } from "../../e2e/support/legal.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";
import { WriteSource } from "../journal/write-source.ts";
import { createFolder } from "./lifecycle.ts";

test("a folder holds each name once, and a restored namesake gets a number", async () => {
  const { alice, bob, carol, legal, inner, filed, names } = await openLegal();
  const taken = { code: "invalid", cause: "name_taken" };
  expect(await bob.uploadTo(inner, "RÉSUMÉ.txt".normalize("NFD"))).toMatchObject(taken);
  expect(await bob.uploadTo(legal, "CONTRACTS")).toMatchObject(taken);
  expect(await bob.call("folders.create", { name: "résumé.TXT", parentId: inner })).toMatchObject(
    taken,
  );
  expect(await bob.uploadTo(inner, "résumé.txt", "", { keepBoth: true })).toMatchObject({
    name: "résumé (2).txt",
  });
  await must(bob.call("documents.delete", { id: filed }));
  await must(bob.uploadTo(inner, "résumé.txt"));
  expect(await bob.call("documents.recover", { id: filed })).toMatchObject({
    name: "résumé (3).txt",
  });
  expect(await names(bob, { folderId: inner, name: "RÉSUMÉ.TXT" })).toEqual(["résumé.txt"]);

  expect(await alice.call("folders.create", { name: "legal" })).toMatchObject(taken);
  await must(carol.call("folders.create", { name: "Legal" }));
});

test("deleting a folder hides all in it, and restoring brings back only what went with it", async () => {
  const { site, alice, bob, admin, legal, inner, filed, names } = await openLegal();
  const earlier = await must(bob.uploadTo(inner, "earlier"));
  await must(bob.call("documents.delete", { id: earlier.id }));
  const { token } = await must(bob.call("locks.acquire", { fileId: filed }));
  await must(bob.call("folders.delete", { id: inner }));

  for (const who of [bob, admin]) {
    expect(await names(who)).toEqual(["contract.txt"]);
    expect(await names(who, { view: "bin" })).toEqual([]);
    await refused("not_found", who.call("documents.get", { id: filed }));
    expect((await must(who.call("folders.list", { view: "bin" }))).folders).toMatchObject([
      { id: inner },
    ]);
  }
  expect(await bob.save(filed, "late", { token, baseVersion: 1 })).toHaveProperty("draftId");
  await must(bob.call("folders.recover", { id: inner }));
  expect([await names(bob, { folderId: inner }), await names(bob, { view: "bin" })]).toEqual([
    ["résumé.txt"],
    ["earlier"],
  ]);

  for (let i = 0; i < 12; i++) await must(bob.uploadTo(inner, `${i}`));
  await must(alice.call("folders.delete", { id: legal }));
  await must(alice.call("folders.purge", { id: legal }));
  const { db } = await site.core.journal.view();
  expect([await db.folder.count(), await db.document.count()]).toEqual([0, 1]);
});

test("nothing moves into itself, even in a race", async () => {
  const { site, alice, legal, inner } = await openLegal();
  const other = alice.at(onPostgresql ? await site.addNode() : site);
  for (const parentId of [legal, inner]) {
    expect(await alice.call("folders.move", { id: legal, parentId })).toMatchObject({
      code: "invalid",
      cause: "into_itself",
    });
  }
  for (let round = 0; round < 5; round++) {
    const make = async (name) =>
      (await must(alice.call("folders.create", { name: name + round, parentId: legal }))).id;
    const [a, b] = [await make("a"), await make("b")];
    const replies = await Promise.all([
      alice.call("folders.move", { id: a, parentId: b }),
      other.call("folders.move", { id: b, parentId: a }),
    ]);
    expect(replies.map((reply) => reply.cause).sort()).toEqual(["into_itself", undefined]);
  }
});

test("folders go only so deep, by making or by moving", async () => {
  const { site, alice, legal } = await openLegal();
  const who = await site.core.callers.ofBearer(alice.key);
  const ids = await site.core.journal.write(async (write) => {
    const ids = [];
    while (ids.length < limits.folderDepth) {
      ids.push((await createFolder(write, who, { name: "f", parentId: ids.at(-1) })).id);
    }
    return ids;
  });
  const tooDeep = { cause: "too_deep" };
  expect(await alice.call("folders.create", { name: "f", parentId: ids.at(-1) })).toMatchObject(
    tooDeep,
  );
  expect(await alice.call("folders.move", { id: legal, parentId: ids.at(-2) })).toMatchObject(
    tooDeep,
  );
  await must(alice.call("folders.move", { id: legal, parentId: ids.at(-3) }));
});

test("a lock or a closed thing inside stops a move or a delete, and is named only to its readers", async () => {
  const { alice, bob, legal, inner, filed } = await openLegal();
  const { id: parentId } = await must(bob.call("folders.create", { name: "Mine" }));
  const attempts = async () => [
    await bob.call("folders.delete", { id: inner }),
    await bob.call("folders.move", { id: inner, parentId }),
  ];
  const { token } = await must(alice.call("locks.acquire", { fileId: filed }));
  const held = { code: "locked", cause: "held_inside" };
  for (const reply of await attempts()) {
    expect(reply).toMatchObject({ ...held, name: "résumé.txt", lock: { userId: "alice" } });
  }
  // Deeper down, and by a move, so that the marks above it must follow.
  const { id: deep } = await must(alice.call("folders.create", { name: "deep", parentId: legal }));
  await must(alice.call("documents.move", { id: filed, folderId: deep }));
  await must(alice.call("documents.share", { id: filed, access: { read: [], edit: [] } }));
  await must(alice.call("folders.move", { id: deep, parentId: inner }));
  for (const reply of await attempts()) {
    expect(reply).toMatchObject(held);
    expect(JSON.stringify(reply)).not.toMatch(new RegExp(`alice|résumé|${filed}`, "i"));
  }
  await must(alice.call("locks.release", { fileId: filed, token }));
  for (const reply of await attempts())
    expect(reply).toMatchObject({ code: "forbidden", cause: "closed_inside" });
  await must(alice.call("documents.share", { id: filed, access: null }));
  await must(bob.call("folders.move", { id: inner, parentId }));
});

test("several items move, go or are checked out all or none", async () => {
  const { alice, bob, legal, inner, filed, names } = await openLegal();
  const { id: second } = await must(bob.uploadTo(inner, "second"));
  const documentIds = [filed, second];
  const { token } = await must(alice.call("locks.acquire", { fileId: second }));
  for (const name of ["items.move", "items.delete", "items.checkOut"]) {
    expect(await bob.call(name, { documentIds, folderId: legal })).toMatchObject({
      code: "locked",
      name: "second",
    });
  }
  expect(await names(bob, { folderId: inner, status: "free" })).toEqual(["résumé.txt"]);
  await must(alice.call("locks.release", { fileId: second, token }));
  await must(bob.call("items.checkOut", { documentIds }));
  expect(await names(bob, { view: "held" })).toHaveLength(2);
  await must(
    alice.call("items.share", { folderIds: [inner], documentIds, access: { read: [], edit: [] } }),
  );
  await must(alice.call("items.delete", { folderIds: [legal, inner], documentIds }));
  expect(await names(alice)).toEqual(["contract.txt"]);
});

test("a call on several folders reads the office's locks once, and judges each folder by them", async () => {
  const { alice, bob, legal, inner, filed } = await openLegal();
  const folderIds = [];
  for (const name of ["a", "b"]) {
    folderIds.push((await must(alice.call("folders.create", { name, parentId: legal }))).id);
  }
  folderIds.push(inner);
  const { token } = await must(bob.call("locks.acquire", { fileId: filed }));
  await refused("locked", alice.call("items.delete", { folderIds }));

  const rows = vi.spyOn(WriteSource.prototype, "rows");
  onTestFinished(() => rows.mockRestore());
  await must(alice.call("items.share", { folderIds, access: { read: [], edit: [] } }));
  expect(rows.mock.calls.filter(([{ sql }]) => sql.includes('"EditLink"'))).toHaveLength(1);
  expect(await bob.call("locks.heartbeat", { fileId: filed, token })).toMatchObject({
    reason: "broken",
  });
});
