import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY } from "../time.ts";

const namesFor = async (person, body = {}) =>
  (await must(person.call("documents.list", body))).documents.map((document) => document.name);

test("the list pages from the most recently changed, and shows who holds each", async () => {
  const { alice, bob, id, edit, take } = await openOffice();
  for (const name of ["b", "c", "d"]) await must(alice.upload(name, ""));
  await edit(bob, "newer");
  await must(take(alice));
  const first = await bob.call("documents.list", { limit: 3 });
  expect(first.documents).toMatchObject([
    { id, version: 2, size: 5, savedBy: { userName: "Bob Li" }, lock: { userName: "Alice Chen" } },
    { name: "d", lock: null },
    { name: "c" },
  ]);
  expect(await bob.call("documents.list", { cursor: first.cursor })).toMatchObject({
    documents: [{ name: "b" }],
    cursor: null,
  });
  expect(await bob.call("documents.list", { cursor: "x" })).toMatchObject({
    code: "invalid",
    field: "cursor",
  });
});

test("search ignores case and width, and takes wildcards as text", async () => {
  const { alice } = await openOffice();
  for (const name of ["ÜBERGABE 100%.xlsx", "1000.xlsx", "a_b", "axb", "合同（终稿）.docx"])
    await must(alice.upload(name, ""));
  const found = (search) => namesFor(alice, { search });
  expect(await found("xlsx übergabe")).toEqual(["ÜBERGABE 100%.xlsx"]);
  expect(await found("0%")).toEqual(["ÜBERGABE 100%.xlsx"]);
  expect(await found("a_b")).toEqual(["a_b"]);
  expect(await found("合同(终稿)")).toEqual(["合同（终稿）.docx"]);
  expect(await found("\\")).toEqual([]);
});

test("only the owner or an admin renames and deletes", async () => {
  const { alice, bob, admin, id } = await openOffice();
  expect((await bob.call("documents.rename", { id, name: "x" })).code).toBe("forbidden");
  expect((await bob.call("documents.delete", { id })).code).toBe("forbidden");
  expect(await alice.call("documents.rename", { id, name: "a/b" })).toMatchObject({
    code: "invalid",
    field: "name",
  });
  expect(await admin.call("documents.rename", { id, name: "合同.txt" })).toMatchObject({
    name: "合同.txt",
  });
  expect(await namesFor(bob, { search: "合同" })).toEqual(["合同.txt"]);
});

test("a deleted document waits in the bin with its versions, until it is erased", async () => {
  const { site, alice, bob, id, edit, take } = await openOffice();
  await edit(bob, "two");
  await must(take(alice));
  await must(bob.call("locks.ask", { fileId: id }));
  expect((await alice.call("documents.purge", { id })).code).toBe("not_found");
  await must(alice.call("documents.delete", { id }));
  expect([
    await namesFor(alice),
    await namesFor(alice, { view: "bin" }),
    await namesFor(bob, { view: "bin" }),
  ]).toEqual([[], ["contract.txt"], []]);
  expect((await take(bob)).code).toBe("not_found");
  expect((await bob.call("documents.recover", { id })).code).toBe("not_found");
  expect(await alice.call("documents.recover", { id })).toMatchObject({
    version: 2,
    lock: null,
    deletedAt: null,
  });
  expect(await bob.read(id)).toBe("two");

  await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.purge", { id }));
  site.skipTime(DAY);
  await site.prune();
  expect(await site.core.journal.database.read.chunk.count()).toBe(0);
});
