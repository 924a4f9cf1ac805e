import { must } from "../support/caller.ts";
import { basic, connect } from "../support/drive.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";

test("a person connects a device, hears of a refused save, and an admin revokes it", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bob = await site.person("bob", { name: "Bob Li" });
  const { id } = await must(alice.upload("plan.txt", "one"));
  const page = await signIn(bob);
  await page.goto("/");
  await page.getByRole("link", { name: "Connect a drive" }).click();
  await page.getByRole("button", { name: "Connect a device" }).click();
  await page.getByRole("textbox", { name: "Device" }).fill("Laptop");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "macOS" }).click();
  const shown = (name) => page.getByRole("textbox", { name, exact: true }).inputValue();
  const url = `${site.url}${new URL(await shown("Address")).pathname}plan.txt`;
  const headers = { authorization: basic(await shown("Username"), await shown("Password")) };
  await expectAccessible(page);
  await page.getByRole("button", { name: "Done" }).click();

  await must((await connect(alice)).lock("plan.txt"));
  expect((await fetch(url, { method: "PUT", headers, body: "two" })).status).toBe(423);
  await page.goto("/inbox");
  await page.getByRole("link", { name: /Your save of “plan.txt”.*drafts/ }).click();
  await expect(page).toHaveURL(/drafts$/);
  await page.goto(`/documents/${id}`);
  await expect(page.getByText(/Office PC/).first()).toBeVisible();

  const admin = await signIn(await site.person("root", { admin: true }));
  await admin.goto("/admin/drives");
  const row = admin.getByRole("row", { name: /Laptop/ });
  await expect(row).toContainText("127.0.0.1");
  await row.getByRole("button", { name: "Revoke" }).click();
  await admin.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(row).toBeHidden();
  expect((await fetch(url, { headers })).status).toBe(401);
});
