import { must } from "../support/caller.ts";
import {
  anotherTab,
  autosave,
  draftsOf,
  forceUnlock,
  lockOn,
  partsOf,
  saveAs,
  test,
} from "./document-page.ts";
import { expect } from "./fixtures.ts";

const resultIn = ({ dialog }) =>
  dialog.getByRole("textbox", { name: "Your text, as it will be saved" });
const linesIn = (parts) => resultIn(parts).locator(".cm-line");

async function openMerge(signIn, person) {
  const list = partsOf(await signIn(person));
  await list.page.goto("/drafts");
  await list.click("Compare and merge");
  return list;
}

test("a displaced editor merges their text with a colleague's", async ({
  alice,
  bo,
  admin,
  edit,
}) => {
  const { id } = await must(alice.upload("terms.txt", "Price: 100\r\nTerm: 1 year\r\n\r\nSigned:"));
  const holder = await edit(alice, id);
  await holder.type(" Alice");
  await forceUnlock(admin, id);
  await saveAs(bo, id, "Price: 120\r\nTerm: 1 year\r\n\r\nSigned:");

  await holder.click("Compare and merge");
  await expect(holder.dialog).toContainText("did not touch yours");
  await holder.confirm("Save as new version");
  await expect(holder.text).toHaveText(/Price: 120.*Signed: Alice/);
  expect(await bo.read(id)).toBe("Price: 120\r\nTerm: 1 year\r\n\r\nSigned: Alice");
  await expect(holder.drafts).toBeHidden();
  await expect(holder.banner).toContainText("Nobody is editing");
  expect(await draftsOf(alice)).toEqual([]);
});

test("a conflict takes mine, theirs or both, and the draft stays whole until the merge is saved", async ({
  signIn,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("list.txt", "Title\n\nTea"));
  const mine = "My title\n\nTea\nMilk";
  await autosave(alice, id, mine);
  await saveAs(bo, id, "Title\n\nTea\nSugar");
  const list = await openMerge(signIn, alice);
  await expect(list.dialog).toContainText("changed the same lines in 1 place");
  await expect(list.dialog.locator(".cm-conflictLine")).toHaveText(["Milk", "Sugar"]);
  await expect(list.button("Save as new version", list.dialog)).toBeDisabled();

  await list.button("Keep theirs").press("Enter");
  await resultIn(list).press("ControlOrMeta+Home");
  await list.page.keyboard.insertText("Draft: ");
  await expect.poll(() => draftsOf(alice)).toEqual(["Draft: My title\n\nTea\nSugar", mine]);
  await list.confirm("Cancel");
  await list.confirm("Discard");
  await expect.poll(() => draftsOf(alice)).toEqual([mine]);

  await list.click("Compare and merge");
  await list.click("Keep mine");
  await expect(linesIn(list)).toHaveText(["My title", "", "Tea", "Milk"]);
  await list.click("Keep both");
  await list.confirm("Save as new version");
  await expect(list.page.getByText("You have no drafts")).toBeVisible();
  expect(await bo.read(id)).toBe("My title\n\nTea\nMilk\nSugar");
  expect(await draftsOf(alice)).toEqual([]);
});

test("a merge that is kept as a draft builds on the version that it merged", async ({
  signIn,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("terms.txt", "Price\n\nTerm\n\nEnd"));
  await autosave(alice, id, "Price\n\nTerm\n\nThe end");
  await saveAs(bo, id, "Price\nPenalty\n\nTerm\n\nEnd");
  const list = await openMerge(signIn, alice);
  await list.confirm("Keep as a draft");
  const merge = list.page.getByRole("listitem").filter({ hasText: "Merged but not saved" });
  await expect(merge).toContainText("Based on version 2");

  await saveAs(bo, id, "Price\n\nTerm\n\nEnd");
  await list.button("Compare and merge", merge).click();
  await list.confirm("Save as new version");
  await expect(list.page.getByText("You have no drafts")).toBeVisible();
  expect(await bo.read(id)).toBe("Price\n\nTerm\n\nThe end");
});

test("a conflict that is kept open in a draft is still open afterwards", async ({
  signIn,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("list.txt", "Tea"));
  await autosave(alice, id, "Tea\nMilk");
  await saveAs(bo, id, "Tea\nSugar");
  const list = partsOf(await signIn(alice, { locale: "zh-TW" }));
  await list.page.goto("/drafts");
  await list.click("比較並合併");
  await list.confirm("存成草稿");
  await expect.poll(async () => (await draftsOf(alice))[0]).toMatch(/衝突.*Milk.*Bo Wang.*Sugar/s);

  const later = partsOf(await signIn(alice));
  await later.page.goto("/drafts");
  const merge = later.page.getByRole("listitem").filter({ hasText: "Merged but not saved" });
  await expect(merge.getByRole("button")).toHaveText(["Compare and merge", "Download", "Discard"]);
  await later.button("Compare and merge", merge).click();
  await later.click("Keep mine");
  await later.confirm("Save as new version");
  await expect.poll(() => bo.read(id)).toBe("Tea\nMilk");
});

test("versions that are saved during a merge are merged in, and what was chosen stands", async ({
  signIn,
  alice,
  bo,
}) => {
  const text = (...lines) => lines.join("\n\n");
  const { id } = await must(alice.upload("terms.txt", text("Price: 100", "Term: 1", "End")));
  await autosave(alice, id, text("Price: 90", "Term: 5", "End"));
  await saveAs(bo, id, text("Price: 120", "Term: 2", "End"));
  const list = await openMerge(signIn, alice);
  await list.button("Keep mine").first().click();

  await saveAs(bo, id, text("Price: 120", "Term: 2", "The end"));
  await expect(list.dialog).toContainText("Bo Wang has since saved version 3");
  await list.button("Keep theirs").last().click();
  await expect(linesIn(list).last()).toHaveText("The end");

  const overtake = async (route) => {
    await saveAs(bo, id, text("Price: 120", "Term: 2", "The very end"));
    await route.continue();
  };
  await list.page.route(/\/drafts\/merge/, overtake, { times: 1 });
  await list.confirm("Save as new version");
  await expect(list.dialog).toContainText("Bo Wang saved version 4 first");
  await list.confirm("Save as new version");
  await expect(list.page.getByText("You have no drafts")).toBeVisible();
  expect(await bo.read(id)).toBe(text("Price: 90", "Term: 2", "The very end"));
});

test("Edit, or Restore, over text that is behind opens the merge", async ({
  alice,
  bo,
  admin,
  edit,
}) => {
  const { id } = await must(alice.upload("terms.txt", "Price: 100\n\nSigned:"));
  const holder = await edit(alice, id);
  await holder.type(" Alice");
  await forceUnlock(admin, id);
  await saveAs(bo, id, "Price: 120\n\nSigned:");
  await expect(holder.banner).toContainText("Version 2 was saved in the meantime");

  await holder.click("Edit");
  await expect(holder.dialog).toContainText("did not touch yours");
  await holder.confirm("Cancel");
  await expect(holder.banner).toContainText("your text is behind");
  await expect(holder.button("Save")).toBeHidden();
  await holder.click("Merge");
  await holder.confirm("Save as new version");
  await holder.type(" Chen");
  await expect(holder.text).toHaveText(/Price: 120.*Signed: Alice Chen/);

  await holder.click("Actions for version 2");
  await holder.page.getByRole("menuitem", { name: "Restore" }).click();
  await holder.confirm("Restore");
  await holder.click("Keep mine");
  await holder.confirm("Save as new version");
  await holder.expectWritable();
  expect(await bo.read(id)).toBe("Price: 120\n\nSigned: Alice Chen");
  await expect.poll(() => draftsOf(alice)).toEqual([]);
});

test("a displaced tab does not ask to merge a draft that another tab has discarded", async ({
  alice,
  bo,
  admin,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Mine.");
  await forceUnlock(admin, id);
  await saveAs(bo, id, "Bo's text.");
  await expect(holder.banner).toContainText(/kept as a draft.*Merge your draft/);

  const list = await anotherTab(holder, "/drafts");
  await list.click("Discard");
  await list.confirm("Discard");

  await expect(holder.text).toHaveText("Bo's text.");
  await expect(holder.banner).not.toContainText("draft");
  expect([await draftsOf(alice), await lockOn(alice, id)]).toEqual([[], null]);
});
