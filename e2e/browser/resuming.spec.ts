import { draftsOf, HOUR, lockOn, MINUTE, partsOf, saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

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
