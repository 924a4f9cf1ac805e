import { expect, test } from "vitest";
import { must, replyOf } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY } from "../time.ts";

const uploadWith = async (person, key, name, body) =>
  replyOf(
    await person.fetch(`/documents?name=${name}`, {
      method: "POST",
      body,
      headers: { "idempotency-key": key },
    }),
  );

const namesOf = async (person) =>
  (await must(person.call("documents.list"))).documents.map(({ name }) => name).sort();

test("an upload that is repeated, even at the same moment, makes one document", async () => {
  const { alice } = await openOffice();
  const send = () => must(uploadWith(alice, "one", "plan.txt", "text"));

  const replies = [...(await Promise.all([send(), send()])), await send()];

  expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
  expect(await namesOf(alice)).toEqual(["contract.txt", "plan.txt"]);
});

test("the same key with other content, or from someone else, is another upload", async () => {
  const { alice, bob } = await openOffice();
  const first = await must(uploadWith(alice, "one", "plan.txt", "text"));
  const other = await must(uploadWith(alice, "one", "plan.txt", "more text"));
  const bobs = await must(uploadWith(bob, "one", "plan.txt", "text"));

  expect(new Set([first.id, other.id, bobs.id]).size).toBe(3);
  expect(await alice.read(other.id)).toBe("more text");
});

test("a repeated submit gets the first answer over either transport, and moves one step", async () => {
  const { alice, id } = await openOffice();
  const steps = ["Draft", "Check", "Sign"].map((name) => ({ name, handlers: ["alice"] }));
  const { workflow } = await must(alice.call("steps.set", { id, steps }));
  const submit = { id, version: 1, position: workflow.position };

  const headers = { "idempotency-key": "r" };
  const first = await must(alice.call("steps.submit", submit, { headers }));
  const again = await (await alice.socket()).call("steps.submit", { ...submit, requestId: "r" });

  expect(again).toEqual(first);
  expect((await alice.call("documents.get", { id })).workflow.current).toBe(1);
  expect(await alice.call("steps.submit", submit)).toMatchObject({ cause: "step_moved" });
});

test("a late repeat does not undo what was done after the first", async () => {
  const { alice, admin, id } = await openOffice();
  const rename = { id, name: "mine.txt", requestId: "r" };
  await must(alice.call("documents.rename", rename));
  await must(admin.call("documents.rename", { id, name: "theirs.txt" }));

  await must(alice.call("documents.rename", rename));

  expect(await namesOf(alice)).toEqual(["theirs.txt"]);
});

test("a repeated force-unlock is answered as done, and touches no later lock", async () => {
  const { alice, bob, admin, id, take, state } = await openOffice();
  const { lock } = await must(take(alice, { kind: "checkout" }));
  const unlock = { fileId: id, fence: lock.fence, reason: "Needed", requestId: "r" };
  await must(admin.call("locks.break", unlock));
  await must(take(bob));

  await must(admin.call("locks.break", unlock));

  expect((await state()).lock.userId).toBe("bob");
});

test("a request of several writes is answered with its first count", async () => {
  const { alice, admin } = await openOffice();
  for (let n = 0; n < 11; n++) await must(alice.upload(`${n}.txt`, "text"));
  const replace = () =>
    admin.call("people.replace", { userId: "alice", successorId: "bob", requestId: "r" });

  expect(await replace()).toMatchObject({ documents: 12 });
  expect(await replace()).toMatchObject({ documents: 12 });
});

test("a refusal is judged afresh, and a receipt is forgotten after a day", async () => {
  const { site, alice, bob, id, take } = await openOffice();
  const { token } = await must(take(bob));
  const remove = () => alice.call("documents.delete", { id, requestId: "r" });
  expect(await remove()).toMatchObject({ code: "locked" });
  await must(bob.call("locks.release", { fileId: id, token }));
  await must(remove());
  await must(remove());

  site.skipTime(DAY);
  await site.prune();

  expect(await remove()).toMatchObject({ code: "not_found" });
});

test("a repeated edit link works, and no receipt holds its secret", async () => {
  const { site, alice, id } = await openOffice();
  const link = () => must(alice.call("documents.link", { id, requestId: "r" }));
  const [first, again] = [await link(), await link()];

  expect(await (await fetch(again.url)).text()).toBe("one");
  const receipts = await site.core.journal.database.read.receipt.findMany();
  expect(receipts).toHaveLength(1);
  expect(receipts[0].answer).not.toContain(new URL(first.url).pathname.split("/")[2]);
});

test("a request id that is not one is ignored, as any unknown field is", async () => {
  const { alice, take } = await openOffice();
  expect(await take(alice, { requestId: 42 })).toMatchObject({ ok: true });
});
