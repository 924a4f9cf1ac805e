import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { openRun } from "../../../e2e/support/runs.ts";
import { DAY, HOUR } from "../../time.ts";

const steps = [
  { name: "起草", handlers: ["alice"] },
  { name: "Review", handlers: ["bob", "carol"] },
  { name: "Approve", handlers: ["root"] },
];

async function workflow() {
  const office = await openRun(steps);
  return { ...office, tasksOf: async (person) => (await office.listed(person, "tasks")).length };
}

test("only the current step's handlers edit, and nobody after the last until it is reopened", async () => {
  const { alice, bob, admin, id, take, submit, tasksOf } = await workflow();
  expect(await bob.read(id)).toBe("one");
  expect([(await take(bob)).cause, (await take(admin)).cause, (await submit(bob)).cause]).toEqual(
    Array(3).fill("not_handler"),
  );
  expect((await submit(alice)).workflow.current).toBe(1);
  expect([await tasksOf(alice), await tasksOf(bob)]).toEqual([0, 1]);
  expect((await take(alice)).cause).toBe("not_handler");
  await must(submit(bob));
  expect((await alice.call("steps.reopen", { id })).code).toBe("invalid");
  expect(await submit(admin)).toMatchObject({ workflow: { current: 3 }, may: { edit: false } });
  expect([(await take(admin)).cause, (await submit(admin)).cause]).toEqual([
    "finished",
    "finished",
  ]);
  expect((await bob.call("steps.reopen", { id })).code).toBe("forbidden");
  await must(alice.call("steps.reopen", { id, step: 1 }));
  expect((await take(bob)).ok).toBe(true);
});

test("of several who submit together exactly one succeeds, and the rest learn who and when", async () => {
  const { alice, bob, carol, submit, seen } = await workflow();
  await must(submit(alice));
  const body = await seen();
  const people = [bob, carol, bob, carol];
  const replies = await Promise.all(people.map((person) => person.call("steps.submit", body)));
  expect(replies.filter((reply) => reply.ok)).toMatchObject([{ workflow: { current: 2 } }]);
  const { userName } = people[replies.findIndex((reply) => reply.ok)];
  const told = {
    code: "stale_version",
    cause: "step_moved",
    userName,
    at: expect.stringMatching(/Z$/),
  };
  expect(replies.filter((reply) => !reply.ok)).toMatchObject([told, told, told]);
});

test("a submit or return is refused while another holds the file, or if it has changed unseen", async () => {
  const { alice, bob, carol, id, take, submit, seen } = await workflow();
  await must(submit(alice));
  const before = { ...(await seen()), comment: "no" };
  const { token } = await must(take(carol));
  for (const name of ["steps.submit", "steps.return"]) {
    expect(await bob.call(name, before)).toMatchObject({
      code: "locked",
      lock: { userName: "Carol Wu" },
    });
  }
  await must(carol.save(id, "two", { token, baseVersion: 1, release: true }));
  for (const name of ["steps.submit", "steps.return"]) {
    expect(await bob.call(name, before)).toMatchObject({
      code: "stale_version",
      version: 2,
      userName: "Carol Wu",
    });
  }
});

test("the submitter's own lock ends as the step moves, and nobody of the old step gets the file", async () => {
  const { alice, bob, carol, admin, id, take, submit, state } = await workflow();
  await must(submit(alice));
  const { token } = await must(take(bob));
  await must(carol.call("locks.ask", { fileId: id }));
  await must(submit(bob));
  expect(await state()).toMatchObject({ lock: null, waiting: [] });
  expect((await bob.call("locks.heartbeat", { fileId: id, token })).reason).toBe("released");
  expect((await submit(admin)).ok).toBe(true);
});

test("a check-in submits in the same step, or else changes nothing and is kept", async () => {
  const { alice, bob, carol, id, take, submit, seen, download, state } = await workflow();
  await must(submit(alice));
  const { position } = await seen();
  await must(take(bob, { kind: "checkout" }));
  await Promise.all([download(bob), download(carol)]);
  await must(carol.call("locks.ask", { fileId: id }));
  expect(await bob.checkIn(id, "two", { submitAt: position - 1 })).toMatchObject({
    cause: "step_moved",
    draftId: expect.any(String),
  });

  const terms = { submitAt: position, comment: "done", requestId: "r" };
  expect([await bob.checkIn(id, "two", terms), await bob.checkIn(id, "two", terms)]).toEqual(
    Array(2).fill({ ok: true, version: 2 }),
  );
  expect(await state()).toMatchObject({ lock: null, waiting: [] });
  expect((await bob.call("documents.get", { id })).workflow.current).toBe(2);
  expect(await carol.checkIn(id, "late", terms)).toMatchObject({
    userName: "Bob Li",
    draftId: expect.any(String),
  });
});

test("a return needs a comment, and tells the earlier step's handlers", async () => {
  const { alice, bob, submit, seen, inboxOf } = await workflow();
  expect((await alice.call("steps.return", { ...(await seen()), comment: "x" })).code).toBe(
    "invalid",
  );
  await must(submit(alice));
  expect((await bob.call("steps.return", { ...(await seen()), comment: " " })).field).toBe(
    "comment",
  );
  await must(bob.call("steps.return", { ...(await seen()), comment: "金额有误" }));
  expect((await inboxOf(alice))[0]).toMatchObject({
    type: "assigned",
    returned: true,
    step: "起草",
    reason: "金额有误",
    actor: { userId: "bob" },
    documentName: "contract.txt",
  });
});

test("steps are copied, and mending them leaves a document where it stands", async () => {
  const { alice, bob, id, take, submit, inboxOf, state } = await workflow();
  await must(submit(alice));
  const copy = await alice.call("steps.set", {
    id: (await must(alice.upload("b", ""))).id,
    copyFrom: id,
  });
  expect(copy.workflow).toMatchObject({
    current: 0,
    steps: [{ name: "起草" }, { handlers: [{ userName: "Bob Li" }, { userName: "Carol Wu" }] }, {}],
  });

  await must(take(bob));
  expect((await alice.call("steps.set", { id, steps: steps.slice(0, 2) })).workflow.current).toBe(
    1,
  );
  expect([(await state()).lock.userId, (await inboxOf(bob)).length]).toEqual(["bob", 1]);
  expect(
    (await alice.call("steps.set", { id, steps: [{ name: "x", handlers: ["erin"] }] })).field,
  ).toBe("steps");
  expect(await alice.call("steps.set", { id, steps: [] })).toMatchObject({
    workflow: null,
    lock: null,
  });
});

test("the admin replaces an owner and handler who has left, everywhere", async () => {
  const { alice, bob, admin, id, take, tasksOf } = await workflow();
  for (let i = 0; i < 11; i++) await must(alice.upload(`${i}`, ""));
  await must(take(alice, { kind: "checkout" }));
  const body = { userId: "alice", successorId: "bob" };
  expect((await bob.call("people.replace", body)).code).toBe("forbidden");
  expect(await admin.call("people.replace", body)).toEqual({ ok: true, documents: 12 });
  expect(await bob.call("documents.get", { id })).toMatchObject({
    owner: { userId: "bob" },
    lock: null,
    may: { edit: true },
  });
  expect([await tasksOf(bob), (await alice.call("documents.get", { id })).code]).toEqual([
    1,
    "not_found",
  ]);
});

test("the inbox keeps what concerns me while I am away, and counts what is unread", async () => {
  const { site, alice, bob, admin, id, take, state } = await openOffice();
  const socket = await alice.socket();
  await must(take(alice, { kind: "checkout", ttlMs: DAY }));
  await must(bob.call("locks.ask", { fileId: id, note: "please" }));
  await expect.poll(() => socket.pushes["inbox.changed"]).toHaveLength(1);
  site.skipTime(23 * HOUR);
  await site.sweep();
  await site.sweep();
  await must(
    admin.call("locks.break", {
      fileId: id,
      fence: (await state()).lock.fence,
      reason: "needed today",
    }),
  );

  const inbox = await alice.call("inbox.list");
  expect(inbox).toMatchObject({
    unread: 3,
    events: [
      { type: "broken", reason: "needed today" },
      { type: "due_soon" },
      { type: "queued", userId: "bob", reason: "please" },
    ],
  });
  expect((await bob.call("inbox.list")).events).toMatchObject([{ type: "acquired", turn: true }]);
  await must(alice.call("inbox.read", { through: inbox.events[1].revision }));
  expect((await alice.call("inbox.list")).unread).toBe(1);

  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  expect(await bob.call("inbox.list")).toMatchObject({ unread: 1, events: [{ type: "broken" }] });
});

test("steps from a stale form are refused with what changed, but a move is no change", async () => {
  const { alice, admin, id, submit } = await workflow();
  await must(submit(alice));
  const current = steps.with(1, { name: "Review", handlers: ["carol"] });
  await must(admin.call("steps.set", { id, steps: current, seen: steps }));

  for (const seen of [steps, []]) {
    expect(await alice.call("steps.set", { id, steps, seen })).toMatchObject({
      cause: "changed",
      detail: expect.stringMatching(/Handlers of step 2: (bob, carol|\(none\)) → carol/),
    });
  }
  expect((await alice.call("documents.get", { id })).workflow.steps[1].handlers).toHaveLength(1);
});

test("a stale form does not reopen what was reopened and finished again", async () => {
  const { alice, bob, admin, id, seen, submit } = await workflow();
  for (const person of [alice, bob, admin]) await must(submit(person));
  const { position } = await seen();
  await must(admin.call("steps.reopen", { id, step: 2, position }));
  await must(submit(admin));
  expect(await alice.call("steps.reopen", { id, position })).toMatchObject({
    cause: "step_moved",
    userId: "root",
  });
});
