// The cases of S3 that are too slow for server/content/stores.test.ts.
import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { must, slowRequest } from "../support/caller.ts";
import { startRelay } from "../support/relay.ts";
import { startSeaweed } from "../support/seaweed.ts";
import { startSite } from "../support/site.ts";
import { autosave, bytesOf, keysIn, keysOf, storeOf } from "../support/stores.ts";

const MIB = 2 ** 20;

let seaweed;
beforeAll(async () => void (seaweed = await startSeaweed()));
afterAll(() => seaweed.stop());

async function siteOn(url) {
  const site = await startSite({ DOORPLATE_CONTENT_URL: url });
  onTestFinished(() => site.stop());
  return { site, alice: await site.person("alice") };
}

test("a file of many parts comes back whole, and one that is cut off leaves no part", async () => {
  const { site, alice } = await siteOn(seaweed.newUrl());
  const bytes = randomBytes(48 * MIB);
  const { id } = await must(alice.upload("film.mp4", bytes));
  expect((await bytesOf(alice, id)).equals(bytes)).toBe(true);

  const unfinished = async () => JSON.stringify(await seaweed.s3.listMultipartUploads());
  const { outgoing } = slowRequest(site, alice, "POST", "/documents?name=cut");
  outgoing.write(randomBytes(20 * MIB));
  await expect.poll(unfinished).toMatch(/"uploadId":"\w/i);
  outgoing.destroy();
  await expect.poll(unfinished).not.toMatch(/"uploadId":"\w/i);
  expect(await keysOf(site)).toHaveLength(1);
});

test("a list goes on past its first page", { timeout: 180_000 }, async () => {
  const store = await storeOf((await siteOn(seaweed.newUrl())).site);
  const keys = Array.from({ length: 1100 }, (_, i) => `key-${i}`).sort();
  await store.put(keys.map((key) => ({ key, bytes: [Buffer.from(key)] })));
  expect(await keysIn(store)).toEqual(keys);
});

test("while S3 is away, saves and downloads are refused, and locks and typing go on", async () => {
  const line = await startRelay(seaweed.endpoint);
  onTestFinished(() => line.stop());
  const { site, alice } = await siteOn(seaweed.newUrl(new URL(line.url).origin));
  const { id } = await must(alice.upload("plan.txt", "one"));
  const { token } = await must(alice.call("locks.acquire", { fileId: id }));
  const save = () => alice.save(id, "two", { token, baseVersion: 1 });

  line.cut();
  expect(await save()).toMatchObject({ code: "unavailable" });
  expect(JSON.parse(await alice.read(id))).toMatchObject({ code: "unavailable" });
  await must(alice.call("locks.heartbeat", { fileId: id, token }));
  await autosave(alice, id, "typed");
  line.mend();

  await must(save());
  expect(await alice.read(id)).toBe("two");
  await site.prune();
  expect(await site.core.journal.database.read.content.count()).toBe(3);
  expect(JSON.stringify(site.logs)).not.toMatch(/secret/);
});

test("a wrong secret stops the start, and is named", async () => {
  const url = seaweed.newUrl().replace("secret", "wrong");
  await expect(siteOn(url)).rejects.toThrow(/DOORPLATE_CONTENT_URL.*403.*SignatureDoesNotMatch/);
});
