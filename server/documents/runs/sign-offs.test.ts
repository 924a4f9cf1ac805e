import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { must, refused } from "../../../e2e/support/caller.ts";
import { openRun } from "../../../e2e/support/runs.ts";
import { DAY, HOUR } from "../../time.ts";

const step = (name, handlers, more?) => ({ name, handlers: handlers.split(" "), ...more });
const contract = [step("Draft", "alice"), step("Legal", "bob"), step("Finance", "carol")];
const together = [step("Board", "bob carol", { needs: "all" }), step("Seal", "dave")];

test("the bar shows who signed, whoever is named afterwards, and ticks no step that is added", async () => {
  const { alice, admin, id, submit, bar } = await openRun(
    contract.map(({ name }) => step(name, "alice")),
  );
  for (const comment of contract.map(({ name }) => name)) await must(submit(alice, { comment }));
  const { workflow } = await must(
    alice.call("steps.set", { id, steps: [...contract, step("Boss", "root")] }),
  );
  await must(admin.call("people.replace", { userId: "alice", successorId: "dave" }));
  expect(await bar()).toEqual([...Array(3).fill("signed alice"), "skipped"]);
  expect(workflow.steps[1].signOffs).toEqual([
    {
      ...{ userId: "alice", userName: "Alice Chen", for: null, at: expect.stringMatching(/Z$/) },
      ...{ step: "Legal", version: 1, comment: "Legal", voidedAt: null, voidedBy: null },
    },
  ]);
});

test("all sign at one position, and a save voids what was signed and asks again", async () => {
  const { bob, carol, id, seen, edit, bar, told, listed, submit, flow } = await openRun(together);
  const body = await seen();
  expect((await flow(bob)).passes).toBe(false);
  await must(bob.call("steps.submit", body));
  expect((await bob.call("steps.submit", body)).cause).toBe("already_signed");
  expect([await listed(bob, "tasks"), await listed(bob, "handled")]).toEqual([[], [id]]);
  expect(await flow(carol)).toMatchObject({ position: body.position, passes: true });

  await edit(carol, "two");
  expect([await told(bob), await listed(bob, "tasks")]).toEqual([["assigned", "voided"], [id]]);
  expect(await refused("stale_version", bob.call("steps.submit", body))).toMatchObject({
    version: 2,
  });
  await Promise.all([must(submit(bob)), must(submit(carol))]);
  expect((await bar())[0].split(" ").sort()).toEqual(["bob", "bob:save", "carol", "signed"]);
});

test("a check-in that submits in a step for all voids the others, and does not pass it", async () => {
  const { bob, carol, id, submit, seen, download, bar } = await openRun(together);
  await must(submit(bob));
  await download(carol);
  await must(carol.checkIn(id, "two", { submitAt: (await seen()).position }));
  expect(await bar()).toEqual(["current bob:save carol", "ahead"]);
});

test("a read-only step is signed but not edited", async () => {
  const { bob, id, take, submit, seen, download, listed } = await openRun([
    step("Read", "bob", { edits: false }),
  ]);
  expect([(await take(bob)).cause, await listed(bob, "tasks")]).toEqual(["read_only_step", [id]]);
  await download(bob);
  expect(await bob.checkIn(id, "two", { submitAt: (await seen()).position })).toMatchObject({
    cause: "read_only_step",
    draftId: expect.any(String),
  });
  expect((await submit(bob)).workflow.state).toBe("finished");
});

test("steps with ids keep the file on its step, and a pending submit good", async () => {
  const { alice, bob, id, submit, seen, flow, bar } = await openRun(contract);
  await must(submit(alice));
  const pending = await seen();
  const [, legal, finance] = (await flow()).steps.map(({ id }, at) => ({ ...contract[at], id }));
  await must(alice.call("steps.set", { id, steps: [legal, finance] }));
  expect(await bar()).toEqual(["current", "ahead"]);
  await must(
    alice.call("steps.set", {
      id,
      steps: [step("a", "dave"), step("b", "dave"), legal, step("c", "dave")],
    }),
  );
  await must(bob.call("steps.submit", pending));
  expect(await bar()).toEqual(["skipped", "skipped", "signed bob", "current"]);
  const { signOffs } = await must(bob.call("steps.record", { id }));
  expect(signOffs).toMatchObject([{ step: "Draft", voidedBy: "change" }, { step: "Legal" }]);
});

test("steps without ids keep the number, and a deleted step's sign-off goes to no other", async () => {
  const { alice, id, submit, bar } = await openRun(contract);
  await must(submit(alice));
  await must(alice.call("steps.set", { id, steps: contract.slice(1) }));
  expect(await bar()).toEqual(["skipped", "current"]);
});

test("a step that only some have signed is not ticked when a change puts it behind", async () => {
  const { alice, bob, id, submit, bar } = await openRun([step("Draft", "alice"), ...together]);
  for (const person of [alice, bob]) await must(submit(person));
  await must(alice.call("steps.set", { id, steps: together }));
  expect(await bar()).toEqual(["skipped bob:change", "current"]);
});

test("a hand-over gives a run's returns to the successor, and its record keeps the starter", async () => {
  const { bob, dave, admin, move, submit, flow } = await openRun([step("Legal", "bob")]);
  await must(admin.call("people.replace", { userId: "alice", successorId: "dave" }));
  await must(move(bob, "return", { to: "starter", comment: "no" }));
  expect((await flow()).starter.userId).toBe("dave");
  for (const person of [dave, bob]) await must(submit(person));
  await must(admin.call("people.replace", { userId: "dave", successorId: "carol" }));
  expect((await flow()).starter).toEqual({ userId: "alice", userName: "Alice Chen" });
});

test("a preview says whose lock and task a change ends, and they are told though shut out", async () => {
  const { alice, bob, id, submit, take, inboxOf, state } = await openRun(contract);
  await must(submit(alice));
  await must(take(bob));
  const body = { id, steps: contract.with(1, step("Legal", "dave")) };
  expect(await alice.call("steps.preview", body)).toMatchObject({
    current: 1,
    lock: { userId: "bob" },
    displaced: [{ userName: "Bob Li" }],
    voided: 0,
  });
  expect((await state()).lock.userId).toBe("bob");
  await must(alice.call("steps.set", body));
  expect(await inboxOf(bob)).toMatchObject([
    { type: "broken" },
    { type: "unassigned", step: "Legal", gone: true },
  ]);
  const { events } = await must(alice.call("documents.timeline", { id }));
  expect(events.find(({ type }) => type === "steps_changed").changes).toEqual([
    { field: "steps.1.handlers", before: ["bob"], after: ["dave"] },
  ]);
});

test("taking off the last who has not signed passes nothing", async () => {
  const { bob, admin, submit, bar, told } = await openRun(together);
  await must(submit(bob));
  await must(admin.call("people.replace", { userId: "carol", successorId: "bob" }));
  expect([await bar(), await told(bob)]).toEqual([
    ["current bob:change", "ahead"],
    ["assigned", "assigned"],
  ]);
});

test("a loser is told who won their step, not who moved last", async () => {
  const { bob, carol, dave, submit, seen } = await openRun([
    step("a", "bob carol"),
    step("b", "dave"),
  ]);
  const late = await seen();
  await must(submit(bob));
  await must(submit(dave));
  expect(await carol.call("steps.submit", late)).toMatchObject({
    cause: "step_moved",
    userName: "Bob Li",
  });
});

test("a return voids from its step on, and the starter sends it in again", async () => {
  const { alice, bob, carol, dave, submit, move, bar, told, flow, edit } = await openRun([
    step("a", "bob"),
    step("b", "carol"),
    step("c", "dave"),
  ]);
  const pass = async () => [await must(submit(bob)), await must(submit(carol))];
  await pass();
  const [first, , last] = (await flow()).steps;
  await refused("invalid", move(dave, "return", { to: last.id, comment: "no" }));
  await must(move(dave, "return", { to: first.id, comment: "no" }));
  expect(await bar()).toEqual(["current bob:return", "ahead carol:return", "ahead"]);
  await must(move(bob, "return", { to: "starter", comment: "no" }));
  expect(await flow(alice)).toMatchObject({
    state: "returned",
    since: { userId: "bob", comment: "no" },
  });
  await edit(alice, "two");
  await must(submit(alice));
  await pass();
  await must(submit(dave));
  expect(await told(alice)).toEqual(["returned", "assigned", "finished"]);
  expect((await bar())[0]).toBe("signed bob:return bob");
});

test("one rejection ends the step for all, and the run begins again only from the top", async () => {
  const { alice, bob, carol, id, move, submit, bar, told, take } = await openRun([
    step("a", "alice"),
    ...together,
  ]);
  await must(submit(alice));
  await must(move(bob, "reject", { comment: "Too dear" }));
  expect([await told(alice), await told(carol)]).toEqual([
    ["rejected"],
    ["assigned", "unassigned"],
  ]);
  expect([(await submit(carol)).cause, (await take(carol)).cause]).toEqual([
    "run_ended",
    "may_not_edit",
  ]);
  expect(await bar()).toEqual(["signed alice", "stopped", "ahead"]);
  await must(take(alice));
  await refused("invalid", alice.call("steps.reopen", { id, step: 2 }));
  await must(alice.call("steps.reopen", { id }));
  expect(await bar()).toEqual(["current alice:reopen", "ahead", "ahead"]);
  expect((await move(alice, "cancel")).workflow.state).toBe("cancelled");
});

test("a submit is taken back until the next person acts, and not from under their lock", async () => {
  const { alice, bob, id, move, submit, bar, told, take } = await openRun(contract);
  await must(submit(alice));
  await must(move(alice, "takeBack"));
  expect([(await bar())[0], await told(bob)]).toEqual([
    "current alice:take_back",
    ["assigned", "unassigned"],
  ]);
  await must(submit(alice));
  const { token } = await must(take(bob));
  await refused("locked", move(alice, "takeBack"));
  await must(bob.save(id, "two", { token, baseVersion: 1, release: true }));
  expect((await move(alice, "takeBack")).cause).toBe("too_late");
});

test("the record outlives the log, the steps and the thinning of versions", async () => {
  const { site, alice, bob, carol, admin, id, submit, edit } = await openRun(contract);
  await must(submit(alice));
  for (const text of ["two", "three"]) await edit(bob, text);
  await must(submit(bob));
  await edit(carol, "four");
  await must(alice.call("steps.set", { id, steps: [] }));
  await must(admin.call("policy.update", { thinVersionsAfterMs: DAY, thinVersionsTo: "month" }));
  site.skipTime(DAY + HOUR);
  await site.tidy();
  await site.core.journal.write(({ db }) => db.event.deleteMany());
  const { versions } = await must(alice.call("versions.list", { id }));
  expect(versions.map(({ version }) => version)).toEqual([4, 3, 1]);
  const first = await must(alice.call("steps.record", { id, limit: 1 }));
  const rest = await must(alice.call("steps.record", { id, cursor: first.cursor }));
  expect([...first.signOffs, ...rest.signOffs]).toMatchObject([
    { userId: "alice", version: 1, sha256: hash("sha256", "one") },
    { userId: "bob", version: 3, sha256: hash("sha256", "three") },
  ]);
});
