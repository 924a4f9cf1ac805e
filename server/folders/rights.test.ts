import { expect, test } from "vitest";
import { must, refused } from "../../e2e/support/caller.ts";
import { openLegal } from "../../e2e/support/legal.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";

const NOBODY = { read: [], edit: [] };

test("whoever loses a folder loses the lock, and keeps a draft", async () => {
  const { site, alice, bob, legal, inner, filed, names } = await openLegal();
  const socket = await bob.at(onPostgresql ? await site.addNode() : site).socket();
  await must(socket.call("locks.watch", { fileIds: [filed] }));
  await must(socket.call("documents.watch", { list: 1, folderId: inner }));
  const { token } = await must(bob.call("locks.acquire", { fileId: filed }));
  await must(alice.call("folders.share", { id: legal, access: NOBODY }));
  expect(await bob.call("locks.heartbeat", { fileId: filed, token })).toMatchObject({
    reason: "broken",
  });
  expect(await bob.save(filed, "two", { token, baseVersion: 1 })).toMatchObject({
    code: "not_found",
    draftId: expect.any(String),
  });
  // He uploaded it, which gives him nothing.
  expect(await names(bob)).toEqual(["contract.txt"]);
  await expect.poll(() => socket.pushes["file.gone"]).toEqual([{ fileId: filed }]);
  await expect.poll(() => socket.pushes["list.changed"].at(-1)).toMatchObject({ drop: [filed] });
  expect(socket.pushes["folders.changed"]).not.toEqual([]);
});

test("a manager forces a lock open in their folder, but an owner does not at the top", async () => {
  const { alice, bob, id, filed } = await openLegal();
  const force = async (who, fileId, holder) => {
    const { lock } = await must(holder.call("locks.acquire", { fileId, kind: "checkout" }));
    return who.call("locks.break", { fileId, fence: lock.fence, reason: "stuck" });
  };
  await must(force(alice, filed, bob));
  await refused("forbidden", force(bob, filed, alice));
  await refused("forbidden", force(alice, id, bob));
});

test("what is shared out of a closed folder tells nothing of that folder", async () => {
  const { alice, carol, legal, inner, filed, names } = await openLegal();
  const access = { read: [], edit: ["carol"] };
  const { id: open } = await must(
    alice.call("folders.create", { name: "Open", parentId: legal, access }),
  );
  const shared = await must(alice.call("documents.share", { id: filed, access }));
  expect(shared).toMatchObject({ inherits: false, access: { manage: [{ userId: "alice" }] } });
  await must(alice.call("documents.move", { id: filed, folderId: legal }));
  await must(alice.uploadTo(open, "inside"));

  expect(await names(carol, { view: "shared" })).toEqual(["résumé.txt"]);
  expect(await names(carol)).toEqual(["inside", "résumé.txt", "contract.txt"]);
  expect(await names(carol, { view: "top" })).toEqual(["contract.txt"]);
  const seen = await Promise.all([
    must(carol.call("folders.list", { view: "shared" })),
    must(carol.call("folders.get", { id: open })),
    must(carol.call("folders.list", {})),
    must(carol.call("documents.timeline", { id: filed })),
    must(carol.call("events.list", { after: 0 })),
    must(carol.call("documents.list", {})),
  ]);
  expect(seen).toMatchObject([
    { folders: [{ id: open }] },
    { path: [], shared: true },
    { folders: [] },
    {},
    {},
    {},
  ]);
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`Legal|Contracts|${legal}|${inner}`));
  await refused("not_found", carol.call("documents.list", { folderId: legal }));
  await refused("forbidden", carol.call("documents.move", { id: filed, folderId: null }));
});

test("a move says who gains and loses, and keeps access that someone chose", async () => {
  const { alice, bob, carol, id, legal, filed } = await openLegal();
  const move = { documentIds: [id], folderId: legal };
  const readers = { gaining: [], losing: [{ userId: "everyone:" }] };
  expect(await alice.call("items.move", { ...move, preview: true })).toMatchObject(readers);
  await must(carol.call("documents.get", { id }));
  expect(await alice.call("items.move", move)).toMatchObject(readers);
  await refused("not_found", carol.call("documents.get", { id }));

  const secret = await must(bob.upload("secret", "", NOBODY));
  expect(await bob.call("documents.move", { id: secret.id, folderId: legal })).toMatchObject({
    inherits: false,
  });
  await refused("not_found", alice.call("documents.get", { id: secret.id }));
  expect(await alice.call("documents.move", { id: filed, folderId: null })).toMatchObject({
    owner: { userId: "alice" },
    access: { read: [], edit: [{ userId: "bob" }] },
  });
});

test("a hand-over passes on what was shared with the leaver by name", async () => {
  const { alice, bob, carol, admin, names } = await openLegal();
  await must(alice.upload("memo", "", { read: ["bob"], edit: [] }));
  await must(admin.call("people.replace", { userId: "bob", successorId: "carol" }));
  expect(await names(carol)).toEqual(["memo", "résumé.txt", "contract.txt"]);
  expect(await names(bob)).toEqual(["contract.txt"]);
});

test("two hand-overs in opposite directions both end", async () => {
  const { alice, bob, carol, admin } = await openLegal();
  const access = { read: ["bob"], edit: [] };
  const { id } = await must(alice.call("folders.create", { name: "Bob's", access }));
  const replies = await Promise.all([
    admin.call("people.replace", { userId: "bob", successorId: "carol" }),
    admin.call("people.replace", { userId: "carol", successorId: "bob" }),
  ]);
  expect(replies.filter((reply) => !reply.ok && reply.code !== "invalid")).toEqual([]);
  const opened = await Promise.all([bob, carol].map((who) => who.call("folders.get", { id })));
  expect(opened.filter((reply) => reply.ok)).toHaveLength(1);
});

test("an editor does not become the manager of a file with steps by moving it", async () => {
  const { alice, bob, legal, inner, filed } = await openLegal();
  await must(alice.call("steps.set", { id: filed, steps: [{ name: "a", handlers: ["carol"] }] }));
  const { id: mine } = await must(bob.call("folders.create", { name: "Mine" }));
  for (const reply of [
    await bob.call("documents.move", { id: filed, folderId: null }),
    await bob.call("documents.move", { id: filed, folderId: mine }),
    await bob.call("folders.move", { id: inner, parentId: mine }),
  ]) {
    expect(reply).toMatchObject({ code: "forbidden", cause: "has_steps" });
  }
  await must(bob.call("documents.move", { id: filed, folderId: legal }));
  await must(bob.call("folders.move", { id: inner, parentId: mine }));
});
