import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";

test("sharing from a stale form is refused with what changed", async () => {
  const { alice, bob, admin, id } = await openOffice();
  const share = (who, access, seen?) => who.call("documents.share", { id, access, seen });
  const seen = { read: ["carol", "bob"], edit: ["carol"] };
  await must(share(alice, seen));
  const current = { read: [], edit: ["carol"] };
  await must(share(admin, current, seen));

  expect(await share(alice, { ...seen, edit: [] }, seen)).toMatchObject({
    code: "invalid",
    cause: "changed",
    detail: expect.stringContaining("May read: bob → (none)"),
  });
  expect((await bob.call("documents.get", { id })).code).toBe("not_found");
  expect((await share(alice, { read: [], edit: [] }, current)).access.edit).toEqual([]);
});

test("saving the sharing as it is logs no change", async () => {
  const { alice, id } = await openOffice();
  await must(alice.call("documents.share", { id, access: { read: "everyone", edit: "everyone" } }));
  expect((await alice.call("documents.timeline", { id })).events[0].type).toBe("committed");
});

test("a rename of a name that has changed since is refused with the new one", async () => {
  const { alice, admin, id } = await openOffice();
  await must(admin.call("documents.rename", { id, name: "signed.txt", seen: "contract.txt" }));
  const refusal = await alice.call("documents.rename", {
    id,
    name: "mine.txt",
    seen: "contract.txt",
  });
  expect(refusal).toMatchObject({
    cause: "changed",
    detail: expect.stringContaining("signed.txt"),
  });
});
