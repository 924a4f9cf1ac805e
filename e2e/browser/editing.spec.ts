import { must } from "../support/caller.ts";
import {
  draftsOf,
  forceUnlock,
  HOUR,
  lockOn,
  MINUTE,
  partsOf,
  saveAs,
  test,
} from "./document-page.ts";
import { expect } from "./fixtures.ts";

/** Holds back the server's pushes, as for a page that hears its news late. */
async function withoutPushes(page) {
  await page.routeWebSocket(/socket\.io/, (browser) => {
    browser.connectToServer().onMessage((packet) => {
      if (!packet.startsWith('42["file.changed"')) browser.send(packet);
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

test("a reload resumes, with what was typed a moment before", async ({ alice, id, edit }) => {
  const holder = await edit(alice, id);
  await holder.type(" Unsaved.");
  await holder.page.reload();
  await expect(holder.banner).toContainText("You are editing");
  await expect(holder.text).toHaveText("First line. Unsaved.");
  await holder.save(2);
  await expect.poll(() => draftsOf(alice)).toEqual([]);

  await holder.click("Done");
  await expect.poll(() => lockOn(alice, id)).toBeNull();
  await holder.page.reload();
  await expect(holder.banner).toContainText("Nobody is editing");
});

test("a reload that outlasts the lock's grace resumes too", async ({ site, alice, id, edit }) => {
  const holder = await edit(alice, id);
  await holder.type(" Unsaved.");
  await holder.page.route(/DocumentPage.*js/, async (route) => {
    const graceMs = async () => Date.parse((await lockOn(alice, id))?.expiresAt ?? 0) - Date.now();
    await expect.poll(graceMs).toBeLessThan(MINUTE);
    site.skipTime(MINUTE);
    await route.continue();
  });
  await holder.page.reload();
  await holder.expectWritable();
  await expect(holder.text).toHaveText("First line. Unsaved.");
});

test("a second tab offers to continue there, with the text, and closing the first releases nothing", async ({
  site,
  alice,
  id,
  edit,
}) => {
  const first = await edit(alice, id);
  await first.type(" From the first tab.");
  await expect(first.content).toContainText("draft kept");
  const second = partsOf(await first.page.context().newPage());
  await second.page.goto(`/documents/${id}?edit`);
  await expect(second.banner).toContainText("You are editing this elsewhere");
  await second.expectReadOnly();

  await second.click("Continue here");
  await expect(first.banner).toContainText("You continued in another tab");
  await first.expectReadOnly();
  await expect(first.button("Save")).toBeHidden();
  await second.type(" From the second.");
  await expect(second.content).toContainText("draft kept");

  // The text follows its author back and forth, and a tab that is left behind follows the saves.
  await first.click("Continue here");
  await expect(first.text).toHaveText("First line. From the first tab. From the second.");
  await first.type(" Back.");
  await first.save(2);
  await expect(second.text).toHaveText("First line. From the first tab. From the second. Back.");
  await expect(second.banner).not.toContainText("draft");
  await second.click("Continue here");
  await second.type(" Forth.");
  const { fence } = await lockOn(alice, id);

  await first.page.goto("about:blank");
  site.skipTime(MINUTE);
  await second.save(3);
  expect(await lockOn(alice, id)).toMatchObject({ fence });
  expect(await alice.read(id)).toBe(
    "First line. From the first tab. From the second. Back. Forth.",
  );
});

test("neither a hidden tab nor a dropped connection gives the lock away", async ({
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
  const { fence } = await lockOn(alice, id);
  await holder.page.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  line.cut();
  await expect(holder.banner).toContainText("You can keep typing");
  await expect(reader.banner).toContainText("Away since");
  await holder.type(" Offline.");
  site.skipTime(10 * MINUTE);

  line.mend();
  await expect(reader.banner).not.toContainText("Away since");
  await holder.save(2);
  expect(await lockOn(alice, id)).toMatchObject({ fence });
});

test.describe("after a night's sleep", () => {
  async function sleep({ site, line, alice, id, signIn }, meanwhile = async () => {}) {
    const holder = partsOf(await signIn(alice, { baseURL: line.url }));
    await holder.page.clock.install();
    await holder.page.goto(`/documents/${id}?edit`);
    await holder.type(" Last night's.");
    line.cut();
    site.skipTime(9 * HOUR);
    await meanwhile();
    await holder.page.clock.fastForward(9 * HOUR);
    await expect(holder.banner).toContainText("Your lock ran out");
    line.mend();
    return holder;
  }

  test("a file that is free and unchanged is taken again", async ({
    site,
    line,
    alice,
    id,
    signIn,
  }) => {
    const holder = await sleep({ site, line, alice, id, signIn });
    await holder.type(" This morning's.");
    await holder.save(2);
    expect(await alice.read(id)).toBe("First line. Last night's. This morning's.");
  });

  test("a file that has changed stays read-only, with the draft", async ({
    site,
    line,
    alice,
    bo,
    id,
    signIn,
  }) => {
    const holder = await sleep({ site, line, alice, id, signIn }, () => saveAs(bo, id, "Bo's."));
    await expect(holder.banner).toContainText("Version 2 was saved in the meantime");
    await holder.expectReadOnly();
    await expect(holder.text).toHaveText("First line. Last night's.");
    await expect(holder.button("Compare and merge")).toBeVisible();
    expect(await lockOn(alice, id)).toBeNull();
    await holder.click("Show the saved version");
    await expect(holder.text).toHaveText("Bo's.");
    await expect.poll(() => draftsOf(alice)).toEqual(["First line. Last night's."]);
  });
});

test.describe("when left idle", () => {
  test.use({ settings: { DOORPLATE_IDLE: "10m" } });

  test("the tab warns, keeps the draft and lets go", async ({ signIn, alice, id }) => {
    const holder = partsOf(await signIn(alice));
    const { clock } = holder.page;
    await clock.install();
    await holder.page.goto(`/documents/${id}?edit`);
    await holder.type(" Unsaved.");
    // In steps that are too short to be taken for sleep, and that leave time for each heartbeat.
    async function wait(minutes) {
      for (let waited = 0; waited < minutes; waited += 2) {
        await expect(holder.banner).not.toContainText("No connection");
        await clock.fastForward(2 * MINUTE);
      }
    }

    await wait(6);
    await expect(holder.dialog).toContainText("Are you still editing?");
    await holder.page.keyboard.press("Enter");
    await expect(holder.dialog).toBeHidden();
    await wait(6);
    await expect(holder.dialog).toContainText("Are you still editing?");
    expect(await lockOn(alice, id)).not.toBeNull();

    await wait(6);
    await expect(holder.banner).toContainText("idle for 10 minutes");
    await expect.poll(() => lockOn(alice, id)).toBeNull();
    await expect.poll(() => draftsOf(alice)).toEqual(["First line. Unsaved."]);
  });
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
