import { describe, expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOfficeOver, transports } from "../../../e2e/support/office.ts";
import { noSweep, openSite } from "../../../e2e/support/vitest.ts";
import { WINDOW } from "../../locks/list.ts";
import { DAY, MINUTE } from "../../time.ts";

describe.each(transports)("over %s", (transport) => {
  test("status and the list show no lock that is past its deadline", async () => {
    const { site, alice, admin, fileId } = await openOfficeOver(transport);
    await must(alice.call("locks.acquire", { fileId }));
    site.skipTime(30 * MINUTE);
    expect((await admin.call("locks.list")).locks).toEqual([]);
    expect((await alice.call("locks.status", { fileIds: [fileId] })).files[0].lock).toBeNull();
  });

  test("the admin's list pages, filters and searches every space", async () => {
    const { alice, admin, app, fileId } = await openOfficeOver(transport);
    await must(alice.call("locks.acquire", { fileId }));
    for (const name of ["100%", "1000", "x_y"])
      await must(app.call("locks.acquire", { fileId: name }));
    const list = async (body) =>
      (await must(admin.call("locks.list", body))).locks.map((lock) => lock.name ?? lock.fileId);

    expect(await list({})).toEqual(["contract.txt"]);
    expect(await list({ app: "crm", search: "0%" })).toEqual(["100%"]);
    expect(await list({ allApps: true, search: "CONTRACT" })).toEqual(["contract.txt"]);
    expect(await list({ allApps: true, search: "chen" })).toEqual(["contract.txt"]);
    expect(await list({ allApps: true, search: "ＣＨＥＮ　txt contract" })).toEqual([
      "contract.txt",
    ]);
    expect(await list({ allApps: true, search: "chen 1000" })).toEqual([]);
    expect(await list({ allApps: true, kind: "edit" })).toEqual(["contract.txt"]);
    const { cursor } = await must(admin.call("locks.list", { allApps: true, limit: 3 }));
    expect(await list({ allApps: true, limit: 3 })).toEqual(["x_y", "1000", "100%"]);
    expect(await list({ allApps: true, cursor })).toEqual(["contract.txt"]);
    expect((await app.call("locks.list")).locks).toHaveLength(3);
    expect((await app.call("locks.list", { allApps: true })).code).toBe("forbidden");
    expect((await alice.call("locks.list")).code).toBe("forbidden");
  });
});

test("a filtered list misses and repeats nothing where its windows meet", async () => {
  const site = await openSite(noSweep);
  const app = await (await site.app("crm")).socket();
  const rare = [0, 1, WINDOW - 1, WINDOW, WINDOW + 1].map((n) => `file-${n}`);
  // The list runs from the newest, so file-0 is taken last.
  const fileIds = Array.from({ length: WINDOW + 2 }, (_, n) => `file-${n}`).reverse();
  const take = (fileId) =>
    app.call("locks.acquire", { fileId, ttlMs: DAY, userId: rare.includes(fileId) ? "rare" : "x" });
  while (fileIds.length > 0) await Promise.all(fileIds.splice(0, 100).map(take));

  const page = async (body) => {
    const { locks, cursor } = await must(app.call("locks.list", { search: "rare", ...body }));
    return { fileIds: locks.map((lock) => lock.fileId), cursor };
  };
  expect(await page({})).toEqual({ fileIds: rare, cursor: null });
  const first = await page({ limit: 3 });
  expect(first.fileIds).toEqual(rare.slice(0, 3));
  expect(await page({ cursor: first.cursor })).toEqual({ fileIds: rare.slice(3), cursor: null });
});
