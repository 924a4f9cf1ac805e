import { expect, onTestFinished, test } from "vitest";
import { limits } from "../../../client/protocol/limits.ts";
import { must, refused } from "../../../e2e/support/caller.ts";
import { openRun } from "../../../e2e/support/runs.ts";

const route = "采购";
const steps = [
  { name: "Draft", handlers: ["starter:"] },
  { name: "Legal", handlers: ["group:Legal"], needs: "all" },
  { name: "Boss", handlers: ["chosen:"] },
];

test("a run keeps its route, and a group's members are those of when its step began", async () => {
  const { alice, bob, carol, dave, admin, id, submit, bar } = await openRun();
  const legal = (...members) => must(admin.call("groups.set", { name: "Legal", members }));
  await legal("dave");
  await must(admin.call("routes.set", { name: route, steps, seen: [] }));
  expect((await admin.call("routes.set", { name: route, steps, seen: [] })).cause).toBe("changed");
  expect((await alice.call("steps.set", { id, route })).field).toBe("chosen.2");
  await must(alice.call("steps.set", { id, route, chosen: [[], [], ["root"]] }));
  for (const change of [{ steps: [] }, { copyFrom: id }, { route }]) {
    expect(await alice.call("steps.set", { id, ...change })).toMatchObject({
      code: "forbidden",
      cause: "routed",
    });
  }
  await must(admin.call("routes.remove", { name: route }));

  await legal("bob", "carol");
  await must(submit(alice));
  await legal("bob", "dave");
  expect((await submit(dave)).cause).toBe("not_handler");
  for (const person of [bob, carol, admin]) await must(submit(person));
  expect(await bar()).toEqual(["signed alice", "signed bob carol", "signed root"]);
});

test("once another has acted in a route's run, only an admin gives the file another route", async () => {
  const { alice, bob, admin, id, move, submit, flow } = await openRun();
  const draft = steps[0];
  await must(admin.call("routes.set", { name: "Light", steps: [draft] }));
  await must(
    admin.call("routes.set", { name: route, steps: [draft, { name: "Legal", handlers: ["bob"] }] }),
  );
  const start = (person, route) => person.call("steps.set", { id, route });
  await must(start(alice, route));
  await must(submit(alice));
  await must(move(alice, "cancel"));
  await must(start(alice, route));

  await must(submit(alice));
  await must(move(bob, "reject", { comment: "No" }));
  expect((await start(alice, "Light")).cause).toBe("routed");
  await must(alice.call("steps.reopen", { id }));
  await must(move(alice, "cancel"));
  expect([(await start(alice, "Light")).cause, (await flow(alice)).may.start]).toEqual([
    "routed",
    false,
  ]);
  await must(start(admin, "Light"));
});

/** Bob has put a document two folders down in Alice's, and its route has finished. */
async function approved() {
  const office = await openRun();
  const { alice, bob, carol, admin } = office;
  await must(
    admin.call("routes.set", { name: route, steps: [{ name: "Sign", handlers: ["carol"] }] }),
  );
  const top = await must(
    alice.call("folders.create", { name: "Top", access: { read: [], edit: ["bob"] } }),
  );
  const inner = await must(alice.call("folders.create", { name: "Inner", parentId: top.id }));
  await must(alice.call("routes.suggest", { folderId: top.id, route }));
  const { id } = await must(bob.uploadTo(inner.id, "order.txt"));
  const { suggestedRoute } = await must(bob.call("documents.get", { id }));
  const { position } = (await must(bob.call("steps.set", { id, route: suggestedRoute }))).workflow;
  await must(carol.call("steps.submit", { id, version: 1, position }));
  return { ...office, id, top };
}

test("only an admin, with a reason, deletes or reopens what a route has approved, by any way", async () => {
  const { alice, admin, id, top } = await approved();
  const ways = [
    ["documents.delete", { id }],
    ["folders.delete", { id: top.id }],
    ["items.delete", { documentIds: [id] }],
    ["items.delete", { folderIds: [top.id] }],
    ["steps.reopen", { id }],
  ];
  for (const [command, body] of ways) {
    expect((await alice.call(command, { ...body, reason: "x", comment: "x" })).cause).toBe(
      "sealed",
    );
    expect((await admin.call(command, { ...body, comment: " " })).cause).toBe("needs_reason");
  }
  expect((await admin.call("steps.set", { id, steps: [] })).cause).toBe("sealed");
  expect(await alice.call("documents.get", { id })).toMatchObject({
    may: { delete: false },
    workflow: { sealed: true },
  });

  await must(admin.call("documents.delete", { id, reason: "Void" }));
  expect((await alice.call("documents.purge", { id })).cause).toBe("sealed");
  await must(alice.call("folders.delete", { id: top.id }));
  expect((await alice.call("folders.purge", { id: top.id })).cause).toBe("sealed");
  await must(alice.call("folders.recover", { id: top.id }));
  await must(alice.call("documents.recover", { id }));
  await must(admin.call("folders.delete", { id: top.id, reason: "Closed" }));
  const { events } = await must(admin.call("audit.list"));
  expect(events.flatMap(({ reason }) => reason ?? [])).toEqual(["Closed", "Void"]);
  await must(admin.call("folders.purge", { id: top.id }));
});

test("a successor takes a leaver's place in routes, and a removed route is suggested no more", async () => {
  const { alice, admin, id, top } = await approved();
  await must(admin.call("people.replace", { userId: "carol", successorId: "dave" }));
  expect((await alice.call("routes.list")).routes).toMatchObject([
    { name: route, steps: [{ handlers: [{ userName: "Dave Xu" }] }] },
  ]);
  const { routes } = limits;
  onTestFinished(() => void Object.assign(limits, { routes }));
  limits.routes = 1;
  await refused("too_large", admin.call("routes.set", { name: "More", steps: [steps[0]] }));
  await must(admin.call("routes.remove", { name: route }));
  await refused("not_found", alice.call("routes.suggest", { folderId: top.id, route }));
  expect(await alice.call("documents.get", { id })).toMatchObject({
    suggestedRoute: null,
    workflow: { route, sealed: true, steps: [{ signOffs: [{ userId: "carol" }] }] },
  });
});
