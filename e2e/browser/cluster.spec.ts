import { must } from "../support/caller.ts";
import { startProxiedSite } from "../support/nginx.ts";
import { partsOf } from "./document-page.ts";
import { expect, test as base } from "./fixtures.ts";

// Not named "proxy", which is an option of Playwright's that would be passed to the browser.
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this
  nginx: async ({}, use) => {
    const nginx = await startProxiedSite("doorplate.test");
    await use(nginx);
    await nginx.stop();
  },
  site: ({ nginx }, use) => use(nginx.site),
});

test("two browsers on different nodes behind nginx see each other's banner", async ({
  nginx,
  site,
  visit,
}) => {
  test.slow();
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bo = await site.person("bo", { name: "Bo Wang" });
  const { id } = await must(alice.upload("notes.txt", "First line."));
  const hasSocketOn = (node, { userId }) => node.core.connections.ofAccount(userId).size > 0;
  const hasSocket = (person) => nginx.nodes.some((node) => hasSocketOn(node, person));

  /** nginx picks the node by the cookie, so each new sign-in has an even chance. */
  async function openOn(node, person) {
    const page = await visit();
    for (;;) {
      await page.goto(`${nginx.url}/healthz`);
      await expect.poll(() => hasSocket(person)).toBe(false);
      const body = JSON.stringify({ username: person.userId, password: person.password });
      await page.evaluate((body) => fetch("api/v1/sign-in", { method: "POST", body }), body);
      await page.goto(`${nginx.url}/documents/${id}`);
      await expect.poll(() => hasSocket(person)).toBe(true);
      if (hasSocketOn(node, person)) return partsOf(page);
    }
  }
  const [first, second] = [await openOn(nginx.nodes[0], alice), await openOn(nginx.nodes[1], bo)];

  await first.click("Edit");
  await expect(second.banner).toContainText("Locked by Alice Chen");
  await first.type(" Second.");
  await first.save(2);
  await expect(second.text).toHaveText("First line. Second.");

  await first.click("Done");
  await second.click("Edit");
  await expect(first.banner).toContainText("Locked by Bo Wang");
  expect([hasSocketOn(nginx.nodes[0], bo), hasSocketOn(nginx.nodes[1], alice)]).toEqual([
    false,
    false,
  ]);
});
