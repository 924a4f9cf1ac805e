import { expect, onTestFinished, test } from "vitest";
import { limits } from "../../../client/protocol/limits.ts";
import { must, refused } from "../../../e2e/support/caller.ts";
import { openRun } from "../../../e2e/support/runs.ts";
import { DAY, HOUR, iso, MINUTE } from "../../time.ts";

const step = (name, handlers, more?) => ({ name, handlers: handlers.split(" "), ...more });

test("a task is handed on with its lock's end, and an added signer must sign too", async () => {
  const { bob, carol, dave, admin, id, move, submit, take, state, bar, listed } = await openRun([
    step("a", "bob"),
  ]);
  await must(take(bob));
  await refused("invalid", move(bob, "transfer", { to: "nobody" }));
  await must(move(bob, "transfer", { to: "carol" }));
  expect([(await state()).lock, (await submit(bob)).cause]).toEqual([null, "not_handler"]);
  expect((await move(carol, "addSigner", { to: "carol" })).cause).toBe("already_asked");
  await must(move(carol, "addSigner", { to: "dave" }));
  await must(submit(carol));
  expect([await bar(), await listed(dave, "tasks")]).toEqual([["current carol"], [id]]);
  await must(submit(dave));
  expect(await bar()).toEqual(["signed carol dave"]);
  const { events } = await must(admin.call("documents.timeline", { id }));
  expect(events.find(({ type }) => type === "transferred")).toMatchObject({
    userId: "bob",
    to: { userId: "carol" },
  });
});

test("whoever is copied in reads, is told once and blocks nothing; a reminder waits an hour", async () => {
  const { site, alice, bob, carol, admin, id, move, submit, take, told } = await openRun([
    step("a", "bob"),
  ]);
  await must(admin.call("groups.set", { name: "Audit", members: ["carol"] }));
  await must(take(bob));
  for (const person of [alice, bob]) await must(move(person, "cc", { to: ["group:Audit"] }));
  expect([await carol.read(id), await told(carol)]).toEqual(["one", ["copied_in"]]);
  await refused("forbidden", submit(carol));

  await must(move(alice, "remind"));
  site.skipTime(59 * MINUTE);
  expect(await move(admin, "remind")).toMatchObject({
    code: "rate_limited",
    cause: "reminded_lately",
  });
  site.skipTime(MINUTE);
  await must(move(alice, "remind"));
  expect([await told(bob), await told(alice)]).toEqual([["assigned", "reminded", "reminded"], []]);
});

test("due times sort my tasks, remind once before and once after, and show to the admin", async () => {
  const { site, alice, bob, admin, id, told, listed, submit } = await openRun([
    step("a", "bob", { dueInMs: 8 * HOUR }),
  ]);
  const others = [];
  for (const dueInMs of [undefined, 3 * DAY]) {
    const { id } = await must(alice.upload("other.txt", ""));
    await must(alice.call("steps.set", { id, steps: [step("a", "bob", { dueInMs })] }));
    others.unshift(id);
  }
  const page = await must(bob.call("documents.list", { view: "tasks", sort: "due", limit: 2 }));
  const rest = await listed(bob, "tasks", { sort: "due", cursor: page.cursor });
  expect([...page.documents.map((one) => one.id), ...rest]).toEqual([id, ...others]);
  expect([(await listed(alice, "started")).length, await listed(admin, "started")]).toEqual([
    3,
    [],
  ]);

  const after = async (ms) => {
    site.skipTime(ms);
    await Promise.all([site.remind(), site.remind()]);
    return [...(await told(bob)).slice(3), ...(await listed(admin, "overdue"))];
  };
  expect(await after(5 * HOUR)).toEqual([]);
  expect(await after(HOUR)).toEqual(["task_due"]);
  expect(await after(2 * HOUR)).toEqual(["task_due", "task_overdue", id]);
  expect(await listed(bob, "overdue")).toEqual([]);
  await must(submit(bob));
  expect(await after(HOUR)).toEqual(["task_due", "task_overdue"]);
});

test("a run that waits for a disabled person or an empty group is stuck until an admin reassigns it", async () => {
  const { alice, dave, admin, id, move, submit, listed, flow } = await openRun();
  await must(admin.call("groups.set", { name: "Legal", members: ["bob"] }));
  const steps = [step("a", "alice bob"), step("b", "bob group:Legal", { needs: "all" })];
  await must(alice.call("steps.set", { id, steps }));
  await must(admin.call("people.update", { userId: "bob", disabled: true }));
  expect((await flow(alice)).steps[1].handlers).toMatchObject([
    { disabled: true },
    { disabled: true },
  ]);
  expect(await listed(admin, "stuck")).toEqual([]);
  await must(submit(alice));
  expect((await move(admin, "transfer", { from: "group:Legal", to: "bob" })).cause).toBe(
    "already_asked",
  );
  for (const [from, to] of [
    ["bob", "dave"],
    ["group:Legal", "carol"],
  ]) {
    expect([await listed(admin, "stuck"), await listed(alice, "stuck")]).toEqual([[id], []]);
    await must(move(admin, "transfer", { from, to }));
  }
  expect([await listed(admin, "stuck"), await listed(dave, "tasks")]).toEqual([[], [id]]);
  expect((await move(dave, "transfer", { to: "bob" })).cause).toBe("person_disabled");
});

test("a stand-in sees and does only the tasks of the period, and the record says for whom", async () => {
  const { site, alice, bob, dave, admin, id, submit, listed, take, state, flow, inboxOf } =
    await openRun([step("a", "alice"), step("b", "bob"), step("c", "bob")]);
  await must(bob.upload("private.txt", "", { read: [], edit: [] }));
  const { now } = await site.core.journal.view();
  const cover = { standIn: "dave", from: iso(now + DAY), to: iso(now + 2 * DAY) };
  await refused("invalid", bob.call("cover.set", { cover: { ...cover, to: cover.from } }));
  await must(bob.call("cover.set", { cover }));
  expect((await dave.call("cover.get")).covering).toMatchObject([{ userId: "bob", to: cover.to }]);
  site.skipTime(DAY);
  await site.remind();
  expect(await listed(dave, "all")).toEqual([]);

  await must(submit(alice));
  expect([await listed(dave, "all"), await listed(dave, "tasks")]).toEqual([[id], [id]]);
  expect(await inboxOf(dave)).toMatchObject([{ type: "assigned", for: { userId: "bob" } }]);
  expect((await flow(dave)).actingFor.userId).toBe("bob");
  const { grants } = await must(alice.call("access.explain", { documentId: id }));
  expect(grants.at(-1)).toMatchObject({
    userId: "dave",
    reasons: ["stand_in"],
    may: { edit: true },
  });
  expect((await submit(dave)).workflow.steps[1].signOffs).toMatchObject([
    { userName: "Dave Xu", for: { userName: "Bob Li" } },
  ]);

  expect(await (await admin.fetch("/audit.csv?type=submitted&userId=dave")).text()).toContain(
    ",bob,",
  );

  await must(take(dave, { kind: "checkout", ttlMs: 3 * DAY }));
  site.skipTime(DAY);
  expect((await submit(dave)).cause).toBe("not_handler");
  await site.remind();
  expect([(await state()).lock, await listed(dave, "all")]).toEqual([null, []]);
  expect((await admin.call("cover.get", { userId: "bob" })).cover).toBe(null);
});

test("a stand-in cannot name themself to keep a task, or the file, after the period", async () => {
  const { bob, dave, move, listed } = await openRun([step("a", "bob")]);
  await must(bob.call("cover.set", { cover: { standIn: "dave", to: iso(Date.now() + DAY) } }));
  for (const verb of ["transfer", "addSigner"]) {
    expect((await move(dave, verb, { to: "dave" })).cause).toBe("already_asked");
  }
  const { workflow } = await must(move(dave, "cc", { to: ["carol", "dave"] }));
  expect(workflow.cc).toMatchObject([{ userId: "carol" }]);
  await must(bob.call("cover.set", { cover: null }));
  expect(await listed(dave, "all")).toEqual([]);
});

test("a stand-in who is a handler too signs twice only by saying for whom", async () => {
  const { bob, carol, admin, submit, bar } = await openRun([
    step("a", "bob carol", { needs: "all" }),
  ]);
  const cover = { standIn: "carol", to: iso(Date.now() + DAY) };
  await must(bob.call("cover.set", { cover }));
  await must(submit(carol));
  expect((await submit(carol)).cause).toBe("already_signed");
  await must(submit(carol, { for: "bob" }));
  expect(await bar()).toEqual(["signed carol carol"]);

  const { coversPerStandIn } = limits;
  onTestFinished(() => void Object.assign(limits, { coversPerStandIn }));
  limits.coversPerStandIn = 1;
  await refused("too_large", admin.call("cover.set", { cover }));
  await must(admin.call("people.update", { userId: "bob", disabled: true }));
  expect((await carol.call("cover.get")).covering).toEqual([]);
});
