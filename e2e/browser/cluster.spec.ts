import { startProxiedSite } from "../support/nginx.ts";
import { partsOf } from "./document-page.ts";
import { expect, test as base } from "./fixtures.ts";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this
  proxy: async ({}, use) => {
    const proxy = await startProxiedSite("doorplate.test");
    await use(proxy);
    await proxy.stop();
  },
  site: ({ proxy }, use) => use(proxy.site),
});

test("two browsers on different nodes behind nginx see each other's banner", async ({
  proxy,
  site,
  visit,
}) => {
  test.slow();
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bo = await site.person("bo", { name: "Bo Wang" });
  const { id } = await alice.upload("notes.txt", "First line.");
  const hasSocketOn = (node, { userId }) => node.core.connections.ofAccount(userId).size > 0;
  const hasSocket = (person) => proxy.nodes.some((node) => hasSocketOn(node, person));

  /** nginx picks the node by the cookie, so each new sign-in has an even chance. */
  async function openOn(node, person) {
    const page = await visit();
    for (;;) {
      await page.goto(`${proxy.url}/healthz`);
      await expect.poll(() => hasSocket(person)).toBe(false);
      const body = JSON.stringify({ username: person.userId, password: person.password });
      await page.evaluate((body) => fetch("api/v1/sign-in", { method: "POST", body }), body);
      await page.goto(`${proxy.url}/documents/${id}`);
      await expect.poll(() => hasSocket(person)).toBe(true);
      if (hasSocketOn(node, person)) return partsOf(page);
    }
  }
  const [first, second] = [await openOn(proxy.nodes[0], alice), await openOn(proxy.nodes[1], bo)];

  await first.click("Edit");
  await expect(second.banner).toContainText("Locked by Alice Chen");
  await first.type(" Second.");
  await first.save(2);
  await expect(second.text).toHaveText("First line. Second.");

  await first.click("Done");
  await second.click("Edit");
  await expect(first.banner).toContainText("Locked by Bo Wang");
  expect([hasSocketOn(proxy.nodes[0], bo), hasSocketOn(proxy.nodes[1], alice)]).toEqual([
    false,
    false,
  ]);
});
