import { utimesSync, writeFileSync } from "node:fs";
import { must } from "../support/caller.ts";
import {
  anotherTab,
  autosave,
  draftsOf,
  loseReply,
  MINUTE,
  partsOf,
  saveAs,
  test,
} from "./document-page.ts";
import { expect } from "./fixtures.ts";

test("what is typed while a save is on its way is not lost", async ({ alice, id, edit }) => {
  const holder = await edit(alice, id);
  await holder.page.route(/documents\/.*baseVersion=1/, async (route) => {
    await holder.type(" Meanwhile.");
    await route.continue();
  });
  await holder.type(" Saved.");
  await holder.click("Save");
  await expect.poll(() => alice.read(id)).toBe("First line. Saved.");
  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Saved. Meanwhile."]);
  await holder.save(3);
  expect(await alice.read(id)).toBe("First line. Saved. Meanwhile.");
});

test("a save whose reply never comes is asked about until it is known, and the typing goes on", async ({
  site,
  signIn,
  alice,
  id,
}) => {
  const holder = partsOf(await signIn(alice));
  await holder.page.clock.install();
  await holder.page.goto(`/documents/${id}?edit`);
  const neverAnswered = async (route) => {
    const request = route.request();
    const token = await request.headerValue("lock-token");
    const requestId = await request.headerValue("idempotency-key");
    await must(alice.save(id, request.postData(), { token, requestId, baseVersion: 1 }));
  };
  await holder.page.route(/documents\/.*baseVersion=1/, neverAnswered, { times: 1 });
  await holder.type(" Saved.");
  await holder.click("Save");
  await expect(holder.versions).toContainText("Version 2");
  await holder.type(" Meanwhile.");
  await expect(holder.content).toContainText("Saving…");
  await expect(holder.banner).not.toContainText("Merge");

  // Asked for while the first is still on its way.
  await holder.click("Done");
  await holder.confirm("Save and finish");
  await holder.page.route(/documents\/.*baseVersion=2/, (route) => loseReply(route, site), {
    times: 2,
  });
  await holder.page.clock.fastForward(MINUTE);
  await expect(holder.page.getByText("may or may not have been done")).toBeVisible();
  await expect(holder.banner).toContainText("Nobody is editing");
  await expect(holder.page.getByText(/may or may not|Not saved/)).toBeHidden();
  expect(await alice.call("documents.get", { id })).toMatchObject({ version: 3 });
  expect(await alice.read(id)).toBe("First line. Saved. Meanwhile.");
  await expect.poll(() => draftsOf(alice)).toEqual([]);
});

test("text that is being edited is kept again when another tab discards its draft", async ({
  alice,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Typed.");
  await expect(holder.content).toContainText("draft kept");
  const list = await anotherTab(holder, "/drafts");
  await list.click("Discard");
  await expect(list.dialog).toContainText("You are editing this file in another tab");

  // What was typed after the question was asked is not what was meant to be discarded.
  await holder.type(" More.");
  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Typed. More."]);
  await list.confirm("Discard");
  await expect(list.dialog).toContainText("changed in the meantime");
  await list.confirm("Cancel");
  await list.click("Discard");
  await list.confirm("Discard");
  await expect(list.dialog).toBeHidden();

  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Typed. More."]);
  await holder.page.getByRole("link", { name: "My drafts" }).click();
  await expect(holder.page.getByRole("main")).toContainText("Typed but not saved");
});

for (const [order, held] of [
  ["before", /drafts\.discard/],
  ["after", undefined],
]) {
  test(`the last words reach the device that continues, if they arrive ${order} it discards the draft`, async ({
    signIn,
    alice,
    id,
    edit,
  }) => {
    const desk = await edit(alice, id);
    await desk.type(" Early.");
    await expect(desk.content).toContainText("draft kept");
    const { promise: released, resolve: release } = deferred();
    await desk.page.route(/\/drafts\//, (route) => released.then(() => route.continue()));
    await desk.type(" Last.");

    const laptop = partsOf(await signIn(alice));
    await laptop.page.routeWebSocket(/socket\.io/, (browser) => {
      const server = browser.connectToServer();
      browser.onMessage(async (packet) => {
        if (held?.test(packet)) {
          release();
          await expect.poll(async () => (await draftsOf(alice)).join()).toContain("Last.");
        }
        server.send(packet);
      });
    });
    await laptop.page.goto(`/documents/${id}`);
    await laptop.click("Continue here");
    if (!held) {
      await expect(laptop.content).toContainText("draft kept");
      await expect.poll(() => draftsOf(alice)).toEqual(["First line. Early."]);
      release();
    }

    await expect(laptop.text).toHaveText("First line. Early. Last.");
    await expect.poll(() => draftsOf(alice)).toEqual(["First line. Early. Last."]);
    await expect(desk.text).toHaveText("First line.");
  });
}

function deferred() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

test("a downloaded draft is a copy to ask about, and a file that changes meanwhile is not sent", async ({
  alice,
  bo,
  id,
  open,
}, testInfo) => {
  await autosave(alice, id, "Alice's draft.");
  await saveAs(bo, id, "Bo's text.");
  const author = await open(alice, id);
  await author.download(() => author.button("Download", author.drafts).click());
  await author.download(() => author.button("Download").first().click());
  const file = testInfo.outputPath("notes.txt");
  writeFileSync(file, "Reworked.");

  await author.click("Check in a file");
  await author.page.getByLabel("File to check in").setInputFiles(file);
  await author.page.getByRole("radio", { name: /ersion 1/ }).check();
  writeFileSync(file, "Reworked again.");
  utimesSync(file, 0, 0);
  await author.page.locator("[type=submit]").click();

  await expect(author.dialog).toContainText("changed or moved on your computer");
  expect(await bo.read(id)).toBe("Bo's text.");
});

test("text that an undo brings back is kept, though a slow autosave of it was answered", async ({
  alice,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  const { promise: released, resolve: release } = deferred();
  const sent = [];
  await holder.page.route(/\/drafts\//, async (route) => {
    await released;
    sent.push(route.request().postData());
    await route.continue();
  });
  const autosaveNow = () => holder.page.evaluate(() => dispatchEvent(new Event("blur")));
  await holder.type(" AB");
  await autosaveNow();
  await holder.text.press("Backspace");
  await autosaveNow();
  await holder.type("B");
  release();

  await expect.poll(() => sent.slice(1).at(-1)).toBe("First line. AB");
  await expect(holder.content).toContainText(/draft kept(?! in)/);
  expect(await draftsOf(alice)).toEqual(["First line. AB"]);
});
