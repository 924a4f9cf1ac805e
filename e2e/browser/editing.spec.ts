import { must } from "../support/caller.ts";
import { draftsOf, forceUnlock, lockOn, MINUTE, partsOf, saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

/** Holds back the server's pushes, as for a page that hears its news late. */
async function withoutPushes(page) {
  await page.routeWebSocket(/socket\.io/, (browser) => {
    browser.connectToServer().onMessage((packet) => {
      // A notice in the inbox makes the page read the document again.
      if (!/^42\["(file|inbox)\.changed"/.test(packet)) browser.send(packet);
    });
  });
}

test("one person edits while a second reads along, and edits once the tab is closed", async ({
  alice,
  bo,
  id,
  edit,
  open,
}) => {
  const holder = await edit(alice, id);
  const reader = await open(bo, `${id}?edit`);
  await expect(reader.banner.getByRole("status")).toContainText("Locked by Alice Chen");
  await reader.expectReadOnly();
  await expect(reader.button("Edit")).toBeHidden();

  await holder.type(" Second.");
  await holder.page.keyboard.press("ControlOrMeta+s");
  await expect(reader.text).toHaveText("First line. Second.");

  await holder.page.close({ runBeforeUnload: true });
  await reader.click("Edit");
  await reader.type(" Third.");
  await reader.save(3);
  expect(await alice.read(id)).toBe("First line. Second. Third.");
});

test("the cron job frees the file of a holder whose browser died, and readers hear", async ({
  site,
  line,
  alice,
  bo,
  id,
  edit,
  open,
}) => {
  const holder = await edit(alice, id, { baseURL: line.url });
  const reader = await open(bo, id);
  line.cut();
  await holder.page.context().close();
  await expect(reader.banner).toContainText(/Away since \d+:\d\d.*frees itself at .*\d+:\d\d/);

  site.skipTime(31 * MINUTE);
  await expect(reader.banner).toContainText("Nobody is editing");
  await reader.click("Edit");
  await reader.expectWritable();
});

test("a force-unlocked holder turns read-only at once, with the reason and their text", async ({
  alice,
  admin,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Unsaved.");
  await forceUnlock(admin, id, "Needed for the audit");

  await expect(holder.banner).toContainText("Mo Lee unlocked this file");
  await expect(holder.banner).toContainText("Reason: Needed for the audit");
  await holder.expectReadOnly();
  await holder.text.press("x");
  await expect(holder.text).toHaveText("First line. Unsaved.");
  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Unsaved."]);
  expect(await lockOn(alice, id)).toBeNull();

  await holder.click("Edit");
  await holder.save(2);
  expect(await alice.read(id)).toBe("First line. Unsaved.");
  expect(await draftsOf(alice)).toEqual([]);
});

test("a displaced tab's save is refused though the file is free again", async ({
  signIn,
  alice,
  bo,
  admin,
  id,
}) => {
  const holder = partsOf(await signIn(alice));
  await withoutPushes(holder.page);
  await holder.page.goto(`/documents/${id}?edit`);
  await holder.type(" Alice's.");
  // By then the page's first reads are answered. A late one would tell it of Bo's version.
  await expect(holder.page.getByText("Not saved yet · draft kept")).toBeVisible();
  await forceUnlock(admin, id);
  await saveAs(bo, id, "Bo's text.");

  await holder.click("Save");
  await expect(holder.page.getByText("Not saved. Your text is kept as a draft.")).toBeVisible();
  await expect(holder.banner).toContainText("Reason: Needed for the audit");
  await expect(holder.text).toHaveText("First line. Alice's.");
  expect(await bo.read(id)).toBe("Bo's text.");
  expect(await draftsOf(alice)).toEqual(["First line. Alice's."]);
});

test("taking the lock on an old copy loads the current version first", async ({
  signIn,
  alice,
  bo,
  id,
}) => {
  const late = partsOf(await signIn(alice));
  await withoutPushes(late.page);
  await late.page.goto(`/documents/${id}`);
  await expect(late.text).toHaveText("First line.");
  await expect(late.button("Edit")).toBeVisible();
  await saveAs(bo, id, "Bo's text.");

  await late.click("Edit");
  await late.type(" Alice's.");
  await late.save(3);
  expect(await bo.read(id)).toBe("Bo's text. Alice's.");
});

test("a reader who was offline catches up on reconnecting", async ({
  site,
  line,
  alice,
  bo,
  id,
  open,
}) => {
  await must(alice.call("locks.acquire", { fileId: id }));
  const reader = await open(bo, id, { baseURL: line.url });
  await expect(reader.banner).toContainText("Locked by Alice Chen");
  // The editor's code is still on its way until then.
  await expect(reader.text).toHaveText("First line.");
  line.cut();
  site.skipTime(31 * MINUTE);
  await saveAs(alice, id, "Later text.");
  line.mend();
  await expect(reader.banner).toContainText("Nobody is editing");
  await expect(reader.text).toHaveText("Later text.");
});

test("read-only says who, since when and what one can do, and its text can be selected", async ({
  alice,
  bo,
  id,
  open,
}) => {
  await must(alice.call("locks.acquire", { fileId: id }));
  const reader = await open(bo, id);
  await expect(reader.banner).toContainText(
    /Locked by Alice Chen.*since \d+:\d\d.*read, copy and download/,
  );
  await expect(reader.button("Ask for it")).toBeVisible();
  await reader.text.getByText("First line.").click({ clickCount: 3 });
  expect(await reader.page.evaluate(() => getSelection().toString().trim())).toBe("First line.");

  const closed = await must(alice.upload("rules.txt", "Rules.", { read: "everyone", edit: [] }));
  await reader.page.goto(`/documents/${closed.id}?edit`);
  await expect(reader.banner).toContainText("but not change it");
  await expect(reader.banner.getByRole("button")).toHaveCount(0);
});

test("a reason that the server gives is in the holder's language", async ({
  site,
  alice,
  bo,
  id,
  open,
}) => {
  const { page } = await open(bo, `${id}?edit`, { locale: "zh-CN" });
  await expect(page.locator(".banner")).toContainText("你正在编辑");
  const { fence } = await lockOn(bo, id);
  await site.operate("locks.break", { fileId: id, fence, reason: "维护" });
  await expect(page.locator(".banner")).toContainText("命令行 已强制解锁");
  await page.getByRole("button", { name: "编辑", exact: true }).click();
  await expect(page.locator(".banner")).toContainText("你正在编辑");
  await must(alice.call("documents.share", { id, access: { read: "everyone", edit: [] } }));
  await expect(page.locator(".banner")).toContainText("原因：文件的共享设置已更改。");
  await page.goto("/inbox");
  await expect(page.getByRole("main")).toContainText("文件的共享设置已更改。");
});

test("a holder who loses access keeps their text, and the page of a missing file says so", async ({
  alice,
  bo,
  id,
  edit,
}) => {
  const holder = await edit(bo, id);
  await holder.type(" Bo's.");
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  await expect(holder.banner).toContainText("no longer shared with you");
  await holder.expectReadOnly();
  await expect(holder.text).toHaveText("First line. Bo's.");
  await expect.poll(() => draftsOf(bo)).toEqual(["First line. Bo's."]);
  await holder.page.reload();
  await expect(holder.page.getByText("This file is not here")).toBeVisible();
});
