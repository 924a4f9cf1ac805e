import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openLegal } from "../../e2e/support/legal.ts";

const IN_ORDER = [
  "_x.txt",
  "2.txt",
  "10.txt",
  "a.doc",
  "a 2.doc",
  "É.docx",
  "Z.x_t",
  "安全.xlsx",
  "北京 9",
  "北京 １０",
  "重庆",
  "合同",
  "张",
];

async function allPages(who, name, query, cursor?) {
  const page = await must(who.call(name, { ...query, cursor, limit: 4 }));
  const names = (page.documents ?? page.folders).map((one) => one.name);
  return page.cursor ? [...names, ...(await allPages(who, name, query, page.cursor))] : names;
}

test("a list pages in each order and under each filter, in a folder or across them", async () => {
  const { site, alice, bob, admin, legal, inner, id, filed } = await openLegal();
  await must(alice.call("items.delete", { documentIds: [id, filed] }));
  const shuffled = IN_ORDER.map((_, i) => IN_ORDER[(i * 5) % IN_ORDER.length]);
  const ids = [];
  for (const [at, name] of shuffled.entries()) {
    site.skipTime(60_000);
    ids.push((await must(alice.uploadTo(legal, name, "x".repeat(20 - at)))).id);
    await must(alice.call("folders.create", { name, parentId: inner }));
  }
  await must(bob.call("locks.acquire", { fileId: ids[3] }));
  await must(alice.call("locks.acquire", { fileId: ids[7] }));
  const { savedAt } = await must(bob.call("documents.get", { id: ids.at(-2) }));

  for (const [who, place] of [
    [bob, { folderId: legal }],
    [bob, {}],
    [admin, {}],
  ]) {
    const list = (query) => allPages(who, "documents.list", { ...place, ...query });
    expect(await list({ sort: "name" })).toEqual(IN_ORDER);
    expect(await list({ sort: "name", order: "desc" })).toEqual(IN_ORDER.toReversed());
    expect(await list({ sort: "size" })).toEqual(shuffled);
    expect(await list({ sort: "saved" })).toEqual(shuffled.toReversed());
    const byHolder = await list({ sort: "holder" });
    expect([byHolder.length, ...byHolder.slice(0, 2)]).toEqual([13, shuffled[7], shuffled[3]]);
    expect(await list({ extensions: "DOC,xlsx,x_t", sort: "name" })).toEqual([
      "a.doc",
      "a 2.doc",
      "Z.x_t",
      "安全.xlsx",
    ]);
    expect(await list({ status: "locked" })).toEqual([shuffled[7], shuffled[3]]);
    expect(await list({ savedSince: savedAt, order: "asc" })).toEqual(shuffled.slice(-2));
    expect(await list({ search: "北京", sort: "name" })).toEqual(["北京 9", "北京 １０"]);
  }
  expect(await allPages(bob, "folders.list", { parentId: inner })).toEqual(IN_ORDER);
  expect(await allPages(bob, "folders.list", { view: "all", search: "京" })).toHaveLength(2);
  expect(await allPages(bob, "documents.list", { view: "recent" })).toEqual([shuffled[3]]);
});

test("an older release's documents get their place in the order", async () => {
  const { site, alice, names } = await openLegal();
  for (const name of ["10", "9"]) await must(alice.upload(name, ""));
  const data = { sortName: "", nameKey: "" };
  await site.core.journal.write(({ db }) =>
    db.document.updateMany({ where: { folderId: null }, data }),
  );
  await site.core.journal.write(({ db }) => db.listing.updateMany({ data: { sortName: "" } }));
  await site.upkeep();
  expect(await names(alice, { view: "top", sort: "name" })).toEqual(["9", "10", "contract.txt"]);
});
