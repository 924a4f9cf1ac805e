import { must } from "../support/caller.ts";
import { expect, test } from "./fixtures.ts";
import { chooseFromMenu, pressInDialog, row } from "./lists.ts";

test("my check-outs are listed, extended, checked in and discarded", async ({ site, signIn }) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob");
  async function checkOut(person, name) {
    const { id: fileId } = await must(person.upload(name, "first"));
    const terms = { kind: "checkout", ttlMs: 3_600_000, note: `Working on ${name}` };
    return (await must(person.call("locks.acquire", { fileId, ...terms }))).lock;
  }
  const { fileId, expiresAt } = await checkOut(alice, "报价.et");
  await checkOut(alice, "notes.wps");
  await checkOut(bob, "his.wps");
  const page = await signIn(alice);
  await page.goto("/check-outs");
  await expect(page.locator("tbody tr")).toHaveText([/Working on notes/, /Working on 报价/]);

  const due = row(page, "报价.et").locator("time");
  await expect(due).toHaveAttribute("datetime", expiresAt);
  await chooseFromMenu(page, "报价.et", "Extend");
  await pressInDialog(page, "Extend");
  await expect.poll(async () => (await due.getAttribute("datetime")) > expiresAt).toBe(true);

  await row(page, "报价.et").getByRole("button", { name: "Check in" }).click();
  await page
    .getByLabel("File to check in")
    .setInputFiles({ name: "报价.et", mimeType: "", buffer: Buffer.from("second") });
  await expect(page.locator("tbody tr")).toHaveText([/notes\.wps/]);
  expect(await (await bob.fetch(`/documents/${fileId}/content`)).text()).toBe("second");

  await chooseFromMenu(page, "notes.wps", "Discard check-out");
  await pressInDialog(page, "Discard check-out");
  await expect(page.getByText("You hold no files")).toBeVisible();
});
