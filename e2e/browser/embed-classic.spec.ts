import { must } from "../support/caller.ts";
import { expect, FILE, test } from "./embed-fixtures.ts";

test("through repeated posts, one of them slow, a waiter never gets the lock", async ({
  host,
  site,
}) => {
  const alice = await host.open("Alice Chen", "editing");
  await must(host.app.call("locks.ask", { fileId: FILE, userId: "e1002", userName: "王伟" }));
  const post = async (version, meanwhile = async () => {}) => {
    await alice.terms.fill(`Version ${version}`);
    await alice.page.evaluate(() => document.forms.contract.submit());
    await meanwhile();
    await expect(alice.banner).toHaveAttribute("version", String(version));
    await alice.is("editing");
  };
  await post(2);

  // The old page has said goodbye, and the new one takes half a minute to come to life.
  const stalled = [];
  host.before = (request, _, next) =>
    request.url.endsWith("/ticket") ? stalled.push(next) : next();
  await post(3, async () => {
    const graceLeft = async () => Date.parse((await host.state()).lock.expiresAt) - Date.now();
    await expect.poll(graceLeft).toBeLessThanOrEqual(60_000);
    site.skipTime(30_000);
    await site.sweep();
    host.before = (_request, _response, next) => next();
    for (const next of stalled) next();
  });
  await post(4);

  const { events } = await must(host.app.call("events.list", { after: 0 }));
  const holders = events.filter(({ type }) => type === "acquired").map(({ userId }) => userId);
  expect(new Set(holders)).toEqual(new Set(["e1001"]));
  expect(await host.state()).toMatchObject({ version: 4, waiting: [{ userId: "e1002" }] });
});

test("a replaced container, or banner, keeps the lock and gets the fields", async ({ host }) => {
  const alice = await host.open("Alice Chen", "editing");
  const wang = await host.open("王伟", "locked");
  const { fence } = (await host.state()).lock;
  for (const { page } of [alice, wang]) {
    await page.evaluate(async () => {
      const html = await (await fetch(location.href)).text();
      const fresh = new DOMParser().parseFromString(html, "text/html");
      document.forms.contract.replaceWith(fresh.forms.contract.cloneNode(true));
      await Promise.resolve();
      window.fields = [...new FormData(document.forms.contract).keys()];
      document.querySelector("main").innerHTML = fresh.querySelector("main").innerHTML;
    });
    expect(await page.evaluate(() => window.fields)).toEqual(
      expect.arrayContaining(["doorplateToken", "doorplateRequestId"]),
    );
  }
  await expect(wang.terms).not.toBeEditable();
  await alice.terms.fill("After the refresh.");
  expect((await host.state()).lock.fence).toBe(fence);
  await alice.press("Save");
  await expect(alice.banner).toHaveAttribute("version", "2");
});

test("controls that the host disabled, or told it to ignore, are left alone", async ({ host }) => {
  const alice = await host.signIn("Alice Chen");
  const extras = `<input id="fixed" readonly><select id="kind"></select>
    <div id="rich" contenteditable>text</div>
    <button id="print" type="button" data-doorplate-ignore>Print</button></form>`;
  host.rewrite((html) => html.replace("</form>", extras));
  await alice.page.goto("/contracts/1");
  await alice.press("Stop editing");
  await expect(alice.page.locator("#kind")).toBeDisabled();
  await expect(alice.page.locator("#rich")).toHaveAttribute("contenteditable", "false");
  await expect(alice.page.locator("#print")).toBeEnabled();
  await alice.press("Edit");
  await expect(alice.page.locator("#kind")).toBeEnabled();
  await expect(alice.page.locator("#rich")).toHaveAttribute("contenteditable", "");
  await expect(alice.page.locator("#fixed")).not.toBeEditable();
});

test("a page that saves by script goes on editing, but not past another's change", async ({
  host,
}) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.terms.fill("Saved in place.");
  await alice.page.evaluate(async () => {
    const body = new URLSearchParams(new FormData(document.forms.contract));
    await fetch(location.href, { method: "POST", body });
    document.querySelector("doorplate-banner").setAttribute("version", "2");
  });
  expect((await host.state()).version).toBe(2);
  await alice.terms.fill("And some more.");
  await must(host.app.call("locks.announce", { fileId: FILE, version: 3 }));
  await alice.is("outdated");
  await expect(alice.terms).not.toBeEditable();
  await expect(alice.terms).toHaveValue("And some more.");
});

test("a missing attribute is named, and the form stays read-only", async ({ host }) => {
  const alice = await host.signIn("Alice Chen");
  host.rewrite((html) => html.replace("file-id=", "fileid="));
  await alice.page.goto("/contracts/1");
  await expect(alice.banner).toContainText("needs file-id");
  await expect(alice.terms).not.toBeEditable();
});
