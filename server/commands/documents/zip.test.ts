import { randomBytes } from "node:crypto";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { must, refused } from "../../../e2e/support/caller.ts";
import { openLegal } from "../../../e2e/support/legal.ts";

async function unzipped(response) {
  const zip = await JSZip.loadAsync(await (await must(response)).arrayBuffer(), {
    checkCRC32: true,
  });
  const entries = Object.values(zip.files).map(async (one) => [one.name, await one.async("text")]);
  return Object.fromEntries(await Promise.all(entries));
}
const untagged = (files) => Object.keys(files).map((name) => name.replace(/\([\da-f]{8}\)/g, "#"));

test("a zip holds what its caller may read, under legal names, and each file is a download", async () => {
  const { alice, bob, carol, admin, id, legal, inner, filed } = await openLegal();
  await must(bob.call("folders.create", { name: "空 folder.", parentId: legal }));
  for (const name of ["..", "a:b?.txt", "nul.tar.gz", `${"合".repeat(200)}.docx`]) {
    await must(bob.uploadTo(inner, name, name));
  }
  const closed = JSON.stringify({ read: [], edit: [] });
  await must(alice.uploadTo(inner, "closed.txt", "", { access: closed }));
  const route = `/zip?folderIds=${legal}&documentIds=${id}`;
  await refused("not_found", carol.fetch(route));
  await refused("invalid", bob.fetch("/zip"));
  await must(bob.fetch(route, { method: "HEAD" }));
  expect(await bob.checkIn(id, "two")).toMatchObject({ cause: "no_copy" });

  const files = await unzipped(bob.fetch(route));
  expect(untagged(files).sort()).toEqual(
    [
      "Legal/",
      "Legal/Contracts/",
      "Legal/Contracts/._ #",
      "Legal/Contracts/a_b_ #.txt",
      "Legal/Contracts/nul_.tar #.gz",
      "Legal/Contracts/résumé.txt",
      `Legal/Contracts/${"合".repeat(79)} #.docx`,
      "Legal/空 folder_ #/",
      "contract.txt",
    ].sort(),
  );
  expect(files).toMatchObject({ "Legal/Contracts/résumé.txt": "one", "contract.txt": "one" });
  expect(await bob.checkIn(id, "two")).toMatchObject({ version: 2 });
  const log = await (await must(admin.fetch("/audit.csv"))).text();
  expect(log.match(/downloaded/gi)).toHaveLength(6);
  expect(log).toContain(filed);
});

test("a namesake's derived name stays as others come and go", async () => {
  const { alice, bob, id } = await openLegal();
  await must(bob.upload("private.txt", "", { read: [], edit: [] }));
  const { id: mine } = await must(alice.upload("private.txt", "mine"));
  const { id: second } = await must(alice.upload("Contract.txt", "second"));
  const zipOf = (...ids) => unzipped(alice.fetch(`/zip?documentIds=${ids}`));
  const before = await zipOf(second, mine);
  expect(untagged(before)).toEqual(["Contract #.txt", "private.txt"]);
  const { id: third } = await must(alice.upload("contract.txt", "third"));
  expect(await zipOf(third, second, id, mine)).toMatchObject({ ...before, "contract.txt": "one" });
  await must(alice.call("documents.delete", { id }));
  expect(await zipOf(second, mine)).toEqual(before);
});

test("a right that ends midway ends what the zip holds", async () => {
  const { alice, bob, legal, inner } = await openLegal();
  await must(bob.uploadTo(inner, "large.bin", randomBytes(24 * 2 ** 20)));
  const response = await must(bob.fetch(`/zip?folderIds=${legal}`));
  await must(alice.call("folders.share", { id: legal, access: { read: [], edit: [] } }));
  const zip = await JSZip.loadAsync(await response.arrayBuffer());
  expect(Object.keys(zip.files)).toContain("Legal/");
  expect(Object.keys(zip.files)).not.toContain("Legal/Contracts/résumé.txt");
});
