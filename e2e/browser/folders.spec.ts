import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { must } from "../support/caller.ts";
import { expect, expectAccessible, phone, test } from "./fixtures.ts";
import { chooseFromMenu, pressInDialog, row } from "./lists.ts";

const everyone = { read: "everyone", edit: "everyone" };
const folder = async (person, name, parentId?, access?) =>
  (await must(person.call("folders.create", { name, parentId, access }))).id;
async function file(person, name, folderId, body = "") {
  const query = new URLSearchParams({ name, folderId });
  return (await (await must(person.fetch(`/documents?${query}`, { method: "POST", body }))).json())
    .id;
}
const names = (page) => page.locator("[data-name]");
const node = (page, name) => page.getByRole("treeitem", { name, exact: true }).last();
const title = (page) => page.getByRole("heading", { level: 1 });

test("folders are browsed, sorted, filtered and searched, and Back returns to each list", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice");
  const legal = await folder(alice, "Legal", null, everyone);
  const year = await folder(alice, "2027", legal);
  await file(alice, "合同 10.docx", legal, "longest");
  await file(alice, "合同 2.docx", legal, "x");
  await file(alice, "报价.xlsx", legal, "some");
  await file(alice, "合同 old.docx", year);
  const page = await signIn(await site.person("bob"));
  await page.goto("/");
  await row(page, "Legal").dblclick();
  await expect(names(page)).toHaveText(["2027", "报价.xlsx", "合同 2.docx", "合同 10.docx"]);
  await folder(alice, "2026", legal);
  await expect(node(page, "2026")).toBeVisible();
  await page.getByRole("button", { name: "Size" }).click();
  await page.getByRole("combobox", { name: "Type" }).selectOption("Documents");
  await expect(names(page)).toHaveText(["合同 10.docx", "合同 2.docx"]);
  await names(page).first().click();
  await expect(page.getByRole("navigation", { name: "Path" })).toHaveText("FilesLegal");
  await page.goBack();
  await page.reload();
  await expect(names(page)).toHaveText(["合同 10.docx", "合同 2.docx"]);

  await page.clock.install();
  await page.getByRole("searchbox").focus();
  const keyboard = await page.context().newCDPSession(page);
  await keyboard.send("Input.imeSetComposition", {
    text: "hetong",
    selectionStart: 6,
    selectionEnd: 6,
  });
  await page.clock.runFor(1000);
  expect(await page.evaluate(() => location.search)).not.toContain("search");
  await keyboard.send("Input.insertText", { text: "合同" });
  await expect(row(page, "合同 old")).toContainText("Legal / 2027");
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("");

  await node(page, "Legal").press("Enter");
  await expect(names(page)).toHaveCount(5);
  await page.getByRole("main").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("F2");
  await page.getByRole("textbox", { name: "Name" }).fill("2025");
  await page.keyboard.press("Enter");
  await expect(names(page).first()).toHaveText("2025");
  await expect(names(page).first()).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByText("This folder is empty")).toBeVisible();
  await expect(title(page)).toHaveText("2025");
  await page.keyboard.press("Backspace");
  await expect(title(page)).toHaveText("Legal");
});

test("rows are dragged, checked out and binned together, and a move says who gains by it", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob", { name: "Bob Li" });
  const open = await folder(alice, "Open", null, everyone);
  const page = await signIn(alice);
  await page.goto("/");
  await page.getByRole("button", { name: "New folder" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("Mine");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Mine" }).click();
  await expect(title(page)).toHaveText("Mine");
  const mine = page.url().split("/").at(-1);
  await folder(alice, "Drafts", mine);
  const fileId = await file(alice, "a.txt", mine);
  for (const name of ["b.txt", "c.txt"]) await file(alice, name, mine);
  await expect(names(page)).toHaveText(["Drafts", "a.txt", "b.txt", "c.txt"]);

  await row(page, "c.txt").dragTo(row(page, "Drafts"));
  await expect(row(page, "c.txt")).toBeHidden();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(row(page, "c.txt")).toBeVisible();

  await row(page, "a.txt").click();
  await row(page, "b.txt").click({ modifiers: ["Shift"] });
  await row(page, "a.txt").dragTo(node(page, "Open"));
  await expect(page.getByRole("dialog")).toContainText("Gains access: Everyone");
  expect(await bob.call("documents.get", { id: fileId })).toMatchObject({ code: "not_found" });
  await pressInDialog(page, "Move all the same");
  await expect(names(page)).toHaveText(["Drafts", "c.txt"]);

  const { token } = await must(bob.call("locks.acquire", { fileId }));
  await node(page, "Open").click();
  await expect(names(page)).toHaveText(["a.txt", "b.txt"]);
  await page.getByRole("checkbox", { name: "Select all" }).check();
  await page.getByRole("button", { name: "Check out" }).click();
  await pressInDialog(page, "Check out");
  await expect(page.getByRole("dialog")).toContainText("Bob Li is holding");
  expect((await must(alice.call("documents.list", { view: "held" }))).documents).toEqual([]);
  await pressInDialog(page, "Cancel");
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect(readFileSync(await (await started).path(), "latin1")).toMatch(/^PK.*a\.txt.*b\.txt/s);

  await page.getByRole("button", { name: "More actions for Open" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await pressInDialog(page, "Delete");
  await expect(page.getByRole("dialog")).toContainText(/Bob Li.*a\.txt/);
  await must(bob.call("locks.release", { fileId, token }));
  await pressInDialog(page, "Delete");
  await expect(names(page)).toHaveText(["Mine"]);
  await page.getByRole("link", { name: "Bin" }).click();
  await row(page, "Open").getByRole("button", { name: "Restore" }).click();
  await expect(page.getByText("The bin is empty")).toBeVisible();
  expect(await bob.call("documents.get", { id: fileId })).toMatchObject({
    folderId: open,
    deletedAt: null,
  });
});

test("a folder is dropped whole, and a namesake never overwrites a save made since", async ({
  site,
  signIn,
}, info) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob", { name: "Bob Li" });
  const team = await folder(alice, "Team", null, everyone);
  const drive = info.outputPath("drive");
  mkdirSync(path.join(drive, "空/deeper"), { recursive: true });
  mkdirSync(path.join(drive, "sub"));
  const write = (text, ...names) =>
    names.forEach((name) => writeFileSync(path.join(drive, name), text));
  write("first", "a.txt", "b.txt", "sub/c.txt", "~$a.docx", "sub/Thumbs.db");
  const page = await signIn(alice);
  await page.goto(`/folders/${team}`);
  await expect(page.getByRole("button", { name: "New folder" })).toBeVisible();
  const mouse = await page.context().newCDPSession(page);
  const data = { items: [], files: [drive], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await mouse.send("Input.dispatchDragEvent", { type, x: 800, y: 600, data });
  }
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("2 temporary or system files are left out");
  await pressInDialog(page, "Upload");
  await expect(page.getByText("Uploaded 3 files")).toBeVisible();
  const { folders } = await must(bob.call("folders.list", { view: "all" }));
  expect(folders.map(({ name }) => name).sort()).toEqual(["Team", "deeper", "drive", "sub", "空"]);
  const stored = async () => (await must(bob.call("documents.list", { sort: "name" }))).documents;
  const [a] = await stored();

  write("second", "a.txt", "b.txt", "sub/c.txt");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload a folder" }).click();
  await (await chooser).setFiles(drive);
  const answer = (name, choice) =>
    dialog.getByRole("group", { name }).getByRole("button", { name: choice }).click();
  await answer("3 files", "New version");
  await answer("c.txt", "Keep both");
  await must(
    bob.fetch(`/documents/${a.id}/check-in?baseVersion=1`, { method: "POST", body: "Bob’s" }),
  );
  await pressInDialog(page, "Upload");
  await expect(dialog.getByRole("listitem").filter({ hasText: "a.txt" })).toContainText(
    /Bob Li saved version 2.*kept in My drafts.*Version 2/,
  );
  await expect(dialog.getByRole("button", { name: "Upload" })).toBeDisabled();
  await expectAccessible(page);
  await answer("a.txt", "Skip");
  await pressInDialog(page, "Upload");
  await expect(page.getByText("Uploaded 2 files")).toBeVisible();
  const versions = Object.fromEntries((await stored()).map(({ name, version }) => [name, version]));
  expect(versions).toEqual({ "a.txt": 2, "b.txt": 2, "c.txt": 1, "c (2).txt": 1 });
  expect(await (await bob.fetch(`/documents/${a.id}/content`)).text()).toBe("Bob’s");
});

test("on a phone, what is shared from a closed folder is reached without its name", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob");
  const secret = await folder(alice, "Layoffs");
  const inner = await folder(alice, "Forms", secret, { read: [], edit: ["bob"] });
  await folder(alice, "Done", inner);
  await file(alice, "form.txt", inner);
  const page = await signIn(bob, { ...phone, hasTouch: true });
  await page.goto(`/folders/${secret}`);
  await expect(title(page)).toHaveText("This folder is not here");
  await page.getByRole("button", { name: "Folders" }).tap();
  await node(page, "Shared with me").tap();
  await row(page, "Forms").tap();
  await expect(page.getByRole("navigation", { name: "Path" })).toHaveText("Shared with me");
  await chooseFromMenu(page, "form.txt", "Move");
  await node(page, "Done").tap();
  await expect(page.locator("body")).not.toContainText("Layoffs");
  await expectAccessible(page);
  await pressInDialog(page, "Move here");
  await expect(names(page)).toHaveText(["Done"]);
});
