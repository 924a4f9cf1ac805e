import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { onPostgresql } from "../../../e2e/support/vitest.ts";

const nobody = { read: [], edit: [] };

/** One of a person's tabs, on another node where the database allows one. */
async function tabOf(site, person) {
  return person.at(onPostgresql ? await site.addNode() : site).socket();
}

/** Leaves Bob a notice that Alice asked for a document that he held. */
async function notice({ alice, bob }, fileId) {
  const { token } = await must(bob.call("locks.acquire", { fileId }));
  await must(alice.call("locks.ask", { fileId }));
  await must(alice.call("locks.withdraw", { fileId }));
  await must(bob.call("locks.release", { fileId, token }));
}

test("a tab that reads the count at each push always has it right", async () => {
  const office = await openOffice();
  const { site, alice, bob, admin, id } = office;
  const tab = await tabOf(site, bob);
  let shown;
  tab.on("inbox.changed", async () => {
    const { unread, events } = await must(tab.call("inbox.list"));
    shown = `${unread} ${events[0]?.documentName ?? "nothing"}`;
  });
  await notice(office, id);
  await expect.poll(() => shown).toBe("1 contract.txt");

  for (const [who, command, body, expected] of [
    [alice, "documents.delete", { id }, "0 nothing"],
    [alice, "documents.recover", { id }, "1 contract.txt"],
    [alice, "documents.rename", { id, name: "final.txt" }, "1 final.txt"],
    [alice, "documents.share", { id, access: nobody }, "0 nothing"],
    [admin, "people.update", { userId: "bob", admin: true }, "1 final.txt"],
    [bob, "inbox.read", { through: 1_000_000 }, "0 final.txt"],
  ]) {
    await must(who.call(command, body));
    await expect.poll(() => shown, { message: command }).toBe(expected);
  }
});

test("the inbox leaves out what is closed before it cuts a page or counts", async () => {
  const office = await openOffice();
  const { site, alice, bob, id } = office;
  const { id: closed } = await must(alice.upload("closed.txt", "", nobody));
  const bury = () =>
    site.core.journal.write(async (write) => {
      for (let n = 0; n < 1100; n++)
        write.log({ space: "@documents", fileId: closed }, "queued", alice, { notify: "bob" });
    });
  for (const step of [bury, () => notice(office, id), bury, () => notice(office, id), bury])
    await step();

  const first = await bob.call("inbox.list", { limit: 1 });
  expect(first).toMatchObject({ unread: 2, events: [{ fileId: id }] });
  const second = await bob.call("inbox.list", { limit: 1, cursor: first.cursor });
  expect(second).toMatchObject({ unread: 2, events: [{ fileId: id }], cursor: null });
});

test("whoever is shut out is told that their lock or place ended, and nothing later", async () => {
  const { alice, bob, carol, id, take } = await openOffice();
  await must(alice.call("documents.rename", { id, name: "offer.txt" }));
  await must(take(bob, { kind: "checkout" }));
  await must(carol.call("locks.ask", { fileId: id }));
  await must(alice.call("documents.share", { id, access: nobody }));

  async function expectTold() {
    for (const [person, type] of [
      [bob, "broken"],
      [carol, "left"],
    ]) {
      const inbox = await person.call("inbox.list");
      const told = { type, actor: { userId: "alice" }, documentName: "offer.txt", gone: true };
      expect(inbox).toMatchObject({ unread: 1, events: [told] });
      expect(JSON.stringify(inbox)).not.toContain("secret");
    }
  }
  await expectTold();
  for (const name of ["secret.txt", "top secret.txt"])
    await must(alice.call("documents.rename", { id, name }));
  await expectTold();
  await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.purge", { id }));
  await expectTold();
});
