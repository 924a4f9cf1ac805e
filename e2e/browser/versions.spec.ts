import { must } from "../support/caller.ts";
import { saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

async function choose({ page, click }, version, action) {
  await click(`Actions for version ${version}`);
  await page.getByRole("menuitem", { name: action }).click();
}

test("each save is a version that can be viewed, compared, downloaded and restored", async ({
  alice,
  bo,
  id,
  edit,
}) => {
  await saveAs(bo, id, "Second line.");
  const holder = await edit(alice, id);
  await holder.type(" Added.");
  await holder.page.getByLabel("What changed?").fill("Add a word");
  await holder.save(3);
  await expect(holder.versions.getByRole("listitem")).toHaveText([
    /Version 3Current.*Alice Chen · .*\d+:\d\d.*Add a word/,
    /Version 2.*Bo Wang/,
    /Version 1.*Alice Chen/,
  ]);

  await choose(holder, 2, "View");
  await expect(holder.dialog.getByRole("textbox")).toHaveText("Second line.");
  await holder.confirm("Close");

  await choose(holder, 3, "Compare");
  const sides = holder.dialog.getByRole("textbox");
  await expect(sides).toHaveText(["Second line.", "Second line. Added."]);
  await expect(holder.dialog.locator(".cm-changedText")).toHaveText(" Added.");
  await holder.dialog.getByLabel("From").selectOption("1");
  await expect(sides).toHaveText(["First line.", "Second line. Added."]);
  await holder.confirm("Close");

  const copy = await holder.download(() => choose(holder, 2, "Download"));
  expect(copy.bytes.toString()).toBe("Second line.");

  await choose(holder, 1, "Restore");
  await holder.confirm("Restore");
  await expect(holder.versions).toContainText("Restored from version 1");
  await expect(holder.text).toHaveText("First line.");
  await holder.type(" Again.");
  await holder.save(5);
});

test("restoring a free file shows no check-out on the timeline", async ({ alice, id, open }) => {
  await saveAs(alice, id, "Second line.");
  const reader = await open(alice, id);
  await choose(reader, 1, "Restore");
  await reader.confirm("Restore");
  const timeline = reader.page.getByRole("region", { name: "Timeline" });
  await expect(timeline).toContainText("Version 3");
  await expect(timeline).not.toContainText(/Checked out|Until/);
});

test("a version cannot be restored over someone else's lock", async ({ alice, bo, id, open }) => {
  await saveAs(bo, id, "Second line.");
  await must(bo.call("locks.acquire", { fileId: id }));
  const reader = await open(alice, id);
  await choose(reader, 1, "Restore");
  await reader.confirm("Restore");
  await expect(reader.dialog).toContainText("Bo Wang is holding this file");
  expect(await bo.read(id)).toBe("Second line.");
});
