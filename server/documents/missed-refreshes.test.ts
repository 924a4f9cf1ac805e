import { expect, onTestFinished, test, vi } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { startRelay } from "../../e2e/support/relay.ts";
import { emptyDatabase, onPostgresql } from "../../e2e/support/vitest.ts";
import { openIn } from "../../e2e/support/webdav.ts";
import { HOUR, MINUTE, SECOND } from "../time.ts";

/** Bob's LibreOffice holds the document, and will refresh after 150 s. */
async function bobInLibreOffice(office) {
  const { site, bob, id, state } = office;
  const program = await openIn(bob, id, "LibreOffice 7.4");
  expect(await program.lock("Second-180")).toBe(200);
  return {
    ...office,
    program,
    async holderAfter(ms) {
      site.skipTime(ms);
      await site.sweep();
      return (await state()).lock?.userId;
    },
  };
}

test.each([
  ["a short restart", 15 * SECOND],
  ["a stop that outlasts the timeout", HOUR],
])("%s over a refresh leaves the lock for 8 hours from each save", async (_, downMs) => {
  const { site, alice, take, program, holderAfter } = await bobInLibreOffice(await openOffice());
  await holderAfter(140 * SECOND);
  await site.restart(() => site.skipTime(downMs));
  expect(await holderAfter(6 * HOUR)).toBe("bob");
  expect(await take(alice)).toMatchObject({ code: "locked" });
  expect(await program.save("two")).toBe(204);
  expect(await holderAfter(8 * HOUR - MINUTE)).toBe("bob");
  expect(await holderAfter(MINUTE)).toBeUndefined();
});

test.each([
  ["before the refresh was due", 0],
  ["after the program had fallen silent", 5 * MINUTE],
])("a restart %s spares nothing", async (_, afterMs) => {
  const { site, holderAfter } = await bobInLibreOffice(await openOffice());
  await holderAfter(afterMs);
  await site.restart();
  expect(await holderAfter(30 * MINUTE)).toBeUndefined();
});

test("a program that refreshes after all has the usual timeout again", async () => {
  const { site, program, holderAfter } = await bobInLibreOffice(await openOffice());
  await site.restart(() => site.skipTime(3 * MINUTE));
  expect(await holderAfter(HOUR)).toBe("bob");
  expect(await program.refresh()).toBe(200);
  expect(await holderAfter(30 * MINUTE)).toBeUndefined();
});

test("a spared lock can be forced open, and no outage brings it back", async () => {
  const { site, admin, id, state, program } = await bobInLibreOffice(await openOffice());
  await site.restart(() => site.skipTime(HOUR));
  const { fence } = (await state()).lock;
  await must(admin.call("locks.break", { fileId: id, fence, reason: "Now" }));
  await site.restart(() => site.skipTime(HOUR));
  expect([await program.save("two"), await program.lock()]).toEqual([412, 423]);
});

test("a refresh that the database refuses is spared, and nobody slips in before", async () => {
  const office = await bobInLibreOffice(await openOffice());
  const { site, alice, take, program } = office;
  const full = Object.assign(new Error("database or disk is full"), {
    name: "SqliteError",
    code: "SQLITE_FULL",
  });
  const transact = vi.spyOn(site.core.journal.database, "transact").mockRejectedValue(full);
  expect(await program.refresh()).toBe(503);
  site.skipTime(HOUR);
  transact.mockRestore();
  expect((await take(alice)).ok).toBe(false);
  await expect.poll(async () => (await take(alice)).code).toBe("locked");
  expect(await program.save("two")).toBe(204);
});

test.runIf(onPostgresql)(
  "a refresh that never reached a node without its database is spared",
  async () => {
    const url = new URL((await emptyDatabase()).DATABASE_URL);
    const line = await startRelay(url.href);
    onTestFinished(line.stop);
    url.port = new URL(line.url).port;
    const { holderAfter } = await bobInLibreOffice(await openOffice({ DATABASE_URL: url.href }));
    line.cut();
    await expect(holderAfter(HOUR)).rejects.toThrow();
    line.mend();
    await expect.poll(() => holderAfter(0)).toBe("bob");
  },
);

test.runIf(onPostgresql)(
  "another node spares a lock only if the program's own node is gone",
  async () => {
    const office = await openOffice();
    const { site, alice, bob } = office;
    const node = await site.addNode();
    const { id } = await must(alice.upload("crashed.txt", "one"));
    await must((await openIn(bob.at(node), id)).lock("Second-180"));
    site.skipTime(181 * SECOND);
    await site.sweep();
    await node.sweep();

    const { holderAfter } = await bobInLibreOffice({ ...office, bob: bob.at(node) });
    await node.stop();
    await holderAfter(5 * MINUTE);
    expect(await holderAfter(HOUR)).toBe("bob");
    expect((await alice.call("documents.get", { id })).lock).toBeNull();
  },
);
