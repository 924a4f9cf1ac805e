import { must } from "../support/caller.ts";
import { expect, expectAccessible, phone, test } from "./fixtures.ts";
import { chooseFromMenu, pickPerson, pressInDialog, row } from "./lists.ts";

/** A file in Legal, which Alice manages and Bob's department edits. */
async function inLegal(site) {
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bob = await site.person("bob", { name: "Bob Li", department: "法务部" });
  const access = { read: [], edit: ["department:法务部"] };
  const legal = await must(alice.call("folders.create", { name: "Legal", access }));
  const { id } = await must(bob.uploadTo(legal.id, "deal.txt", "one"));
  return { alice, bob, id };
}

test("a manager sees why, is warned before sharing, stops and resumes inheriting, and force-unlocks", async ({
  site,
  signIn,
}) => {
  const { alice, bob, id } = await inLegal(site);
  await must(bob.call("locks.acquire", { fileId: id, kind: "checkout" }));
  const page = await signIn(alice);
  const dialog = page.getByRole("dialog");
  const inherit = dialog.getByLabel("Same access as the folder");
  const inherits = async () => (await must(alice.call("documents.get", { id }))).inherits;
  async function choose(menu, name) {
    await page.getByRole("button", { name: menu }).click();
    await page.getByRole("menuitem", { name }).click();
  }
  await page.goto(`/documents/${id}`);
  await choose("More actions for deal.txt", "Who has access");
  await dialog.getByRole("button", { name: "Members" }).click();
  await expect(dialog.getByRole("listitem").last()).toContainText(
    /法务部.*Inherited from “Legal”.*Edits.*Bob Li/,
  );
  await page.keyboard.press("Escape");

  await choose("Manage", "Sharing");
  await page.waitForTimeout(500);
  await inherit.uncheck();
  for (const name of ["May edit", "May manage"]) {
    await dialog.getByRole("combobox", { name }).press("Backspace");
    await dialog.getByRole("combobox", { name }).blur();
  }
  await expect(dialog).toContainText(
    /Bob Li has this file checked out.*You will lose your own access/,
  );
  await expectAccessible(page);
  await pressInDialog(page, "Cancel");
  for (const wanted of [false, true]) {
    await choose("Manage", "Sharing");
    await inherit.setChecked(wanted);
    await pressInDialog(page, "Save");
    await expect(dialog).toBeHidden();
    expect(await inherits()).toBe(wanted);
  }

  await page.getByRole("button", { name: "Force unlock" }).click();
  await dialog.getByLabel("Reason").fill("On leave");
  await pressInDialog(page, "Force unlock");
  await expect(page.getByRole("button", { name: "Edit", exact: true })).toBeVisible();

  const loose = await must(alice.upload("loose.txt", ""));
  await page.goto("/");
  for (const name of ["Legal", "loose.txt"]) await row(page, name).getByRole("checkbox").check();
  await page.getByRole("button", { name: "Sharing" }).click();
  await expect(dialog).toContainText("shared differently");
  await pickPerson(page, dialog.getByRole("combobox", { name: "May only read" }), "Bob Li");
  await pickPerson(page, dialog.getByRole("combobox", { name: "May manage" }), "Alice Chen");
  await pressInDialog(page, "Save");
  await expect(dialog).toBeHidden();
  for (const one of [id, loose.id]) {
    expect((await must(bob.call("documents.get", { id: one }))).may.edit).toBe(false);
  }
});

test("on a phone, an admin follows a file and sees what a person can reach", async ({
  site,
  signIn,
}) => {
  const { bob, id } = await inLegal(site);
  const admin = await site.person("root", { admin: true });
  const page = await signIn(admin, phone);
  await page.goto(`/documents/${id}`);
  await page.getByRole("button", { name: "More actions for deal.txt" }).click();
  await page.getByRole("menuitem", { name: "Follow" }).click();
  await expect(page.getByText("You will hear of its changes")).toBeVisible();
  await page.goto("/inbox");
  await must(bob.call("documents.rename", { id, name: "final.txt" }));
  await expect(page.getByRole("listitem")).toContainText(
    "Bob Li renamed “deal.txt” to “final.txt”",
  );
  await page.getByRole("button", { name: "What I follow" }).click();
  await page.waitForTimeout(500);
  await pressInDialog(page, "Stop following");
  await expect(page.getByRole("dialog")).toContainText("You follow nothing");

  await page.goto("/admin/people");
  await chooseFromMenu(page, "Bob Li", "What they can reach");
  await page.getByRole("dialog").getByText("Files", { exact: true }).click();
  await expect(row(page, "final.txt")).toContainText(/\/Legal.*Edits.*法务部 \(department\)/);
  await expectAccessible(page);
});
