import { expect, test } from "vitest";
import { must, refused } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";

test("every byte is counted once, where it is", async () => {
  const { site, admin, alice, bob, id, edit } = await openOffice();
  const folder = async (name, parentId?) =>
    (await must(alice.call("folders.create", { name, parentId }))).id;
  const put = async (folderId, name, size) =>
    (await must(alice.uploadTo(folderId, name, "x".repeat(size)))).id;
  await edit(alice, "second");
  await refused("stale_version", bob.checkIn(id, "a late one", { baseVersion: 1 }));
  const legal = await folder("Legal");
  await put(legal, "a", 1000);
  await put(await folder("Deep", legal), "the same", 1000);
  const binned = await folder("Binned", legal);
  await put(await folder("Deep", binned), "went with its folder", 2000);
  await must(alice.call("folders.delete", { id: binned }));
  const [deleted, erased] = [await put(legal, "deleted", 300), await put(legal, "erased", 70)];
  for (const id of [deleted, erased]) await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.purge", { id: erased }));

  const { usage } = await must(admin.call("storage.get"));
  expect(usage).toMatchObject({
    current: { count: 3, bytes: 2006 },
    old: { count: 1, bytes: 3 },
    drafts: { count: 1, bytes: 10 },
    bin: { count: 2, bytes: 2300 },
    log: { count: await site.core.journal.database.read.event.count() },
    unusedBytes: 70,
    sharedBytes: 1000,
    freeBytes: { database: onPostgresql ? null : expect.any(Number), store: null },
    documents: [
      { name: "went with its folder", bytes: 2000, inBin: true },
      { bytes: 1000, inBin: false },
      { bytes: 1000, inBin: false },
      { name: "deleted", bytes: 300, inBin: true },
      { id, count: 2, bytes: 9 },
    ],
    folders: [
      { name: "Legal", count: 2, bytes: 2000 },
      { id: null, count: 1, bytes: 9 },
    ],
    people: [{ userName: "Bob Li", count: 1, bytes: 10 }],
  });
});
