import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { autosave, bytesOf, keyOfVersion, keysOf, storeOf } from "../../e2e/support/stores.ts";
import { noSweep } from "../../e2e/support/vitest.ts";
import { HOUR } from "../time.ts";
import { mergeInSlices } from "./merging.ts";

test("content with no hash is read, hashed and merged, over a restart and past what is damaged", async () => {
  const { site, alice, id, draftText } = await openOffice(noSweep);
  const unhashed = () => site.core.journal.database.read.content.count({ where: { sha256: null } });
  /** As the migration leaves what 0.1.0 stored. */
  async function asReleased(storing) {
    const reply = await must(storing);
    await site.core.journal.write(({ db }) => db.content.updateMany({ data: { sha256: null } }));
    return reply;
  }
  const bytes = randomBytes(300_000);
  const copies = [];
  for (let i = 0; i < 30; i++) copies.push((await asReleased(alice.upload("a.pdf", bytes))).id);
  const draft = await asReleased(autosave(alice, id, "one"));
  const lost = await asReleased(alice.upload("lost.txt", "lost"));
  await (await storeOf(site)).delete([await keyOfVersion(site, lost.id)]);
  expect(await unhashed()).toBe(33);

  await mergeInSlices(site.core.contents)();
  expect(await unhashed()).toBeOneOf([8, 9]);
  await site.restart();
  await site.merge();

  expect(await unhashed()).toBe(1);
  expect(await keysOf(site), "downloads may have begun").toHaveLength(32);
  site.skipTime(2 * HOUR);
  await site.prune();
  expect(await keysOf(site)).toHaveLength(2);
  for (const copy of copies) expect((await bytesOf(alice, copy)).equals(bytes)).toBe(true);
  expect([await alice.read(id), await draftText(alice, draft.id)]).toEqual(["one", "one"]);
});
