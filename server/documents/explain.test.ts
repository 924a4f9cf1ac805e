import { expect, test } from "vitest";
import { must, refused } from "../../e2e/support/caller.ts";
import { openLegal } from "../../e2e/support/legal.ts";

const brief = ({ userId, may, reasons }) =>
  `${userId} ${may.manage ? "manages" : may.edit ? "edits" : "reads"} ${reasons}`;

test("each right is shown with its reason, and a closed folder is not named", async () => {
  const { alice, bob, carol, admin, id, legal, filed } = await openLegal();
  await must(admin.call("groups.set", { name: "Board", members: ["carol"] }));
  const explain = (who, documentId) => must(who.call("access.explain", { documentId }));
  expect((await explain(bob, id)).grants.map(brief)).toEqual([
    "admins: manages admin",
    "alice manages owner",
    "everyone: edits own",
  ]);
  const steps = [{ name: "Vote", handlers: ["group:Board", "alice"] }];
  await must(alice.call("steps.set", { id: filed, steps }));
  const { grants, inheritedFrom } = await explain(bob, filed);
  expect(grants.map(brief)).toEqual([
    "admins: manages admin",
    "alice manages inherited,handler,starter",
    "bob reads inherited",
    "carol edits handler",
    "group:Board reads handler",
  ]);
  expect(inheritedFrom).toEqual({ id: legal, name: "Legal" });
  expect((await explain(carol, filed)).inheritedFrom).toBeNull();

  const members = (documentId) =>
    alice.call("access.members", { documentId, userId: "group:Board" });
  expect((await members(filed)).people).toEqual([{ userId: "carol", userName: "Carol Wu" }]);
  await refused("not_found", members(id));

  const reach = (userId, kind, more?) =>
    must(admin.call("access.reach", { userId, kind, ...more }));
  expect((await reach("carol", "folders")).items).toEqual([]);
  expect((await reach("bob", "folders")).items).toHaveLength(2);
  const first = await reach("carol", "documents", { limit: 1 });
  expect(first.items).toMatchObject([
    { id: filed, grants: [{ userId: "carol" }, { userId: "group:Board" }] },
  ]);
  expect((await reach("carol", "documents", { cursor: first.cursor })).items).toMatchObject([
    { id },
  ]);
});

test("a preview names the locks that sharing would end, groups considered", async () => {
  const { alice, bob, admin, legal, filed } = await openLegal();
  await must(admin.call("groups.set", { name: "Board", members: ["bob"] }));
  await must(bob.call("locks.acquire", { fileId: filed }));
  const preview = (access) => must(alice.call("access.preview", { folderIds: [legal], access }));
  expect(await preview({ read: [], edit: ["group:Board"] })).toMatchObject({
    locks: [],
    you: { read: true, manage: true },
  });
  expect(await preview({ read: ["alice", "bob"], edit: [], manage: [] })).toMatchObject({
    locks: [{ fileId: filed, userId: "bob" }],
    you: { read: true, manage: false },
  });
});
