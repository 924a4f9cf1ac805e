import { must } from "../support/caller.ts";
import { freePort } from "../support/free-port.ts";
import { startStandIn } from "../support/wopi-stand-ins.ts";
import { keyNumber } from "../support/wopi.ts";
import { test as base, draftsOf, forceUnlock, lockOn, MINUTE, saveAs } from "./document-page.ts";
import { expect, expectAccessible, intranetUrl, phone } from "./fixtures.ts";

const test = base.extend({
  kind: ["collabora", { option: true }],
  /** Settings in place of the right ones. */
  wrong: [{}, { option: true }],
  standIn: async ({ kind }, use) => {
    // ONLYOFFICE comes with no keys.
    const standIn = await startStandIn(kind, { keys: kind === "collabora" ? [keyNumber(0)] : [] });
    await use(standIn);
    standIn.stop();
  },
  settings: async ({ standIn, wrong }, use) => {
    const PORT = String(await freePort());
    await use({
      PORT,
      ...standIn.settings,
      DOORPLATE_WOPI_PUBLIC_URL: intranetUrl(standIn.url, "editor.test"),
      DOORPLATE_WOPI_CALLBACK_URL: `http://127.0.0.1:${PORT}`,
      ...wrong,
    });
  },
  id: async ({ alice }, use) => use((await must(alice.upload("预算.xlsx", "One."))).id),
});

function frameOf({ page }) {
  const frame = page.locator("iframe.editor-frame").contentFrame();
  const text = frame.getByLabel("Document");
  const status = frame.getByRole("status");
  return {
    text,
    status,
    press: (name) => frame.getByRole("button", { name }).click(),
    async type(words) {
      await status.evaluate((output) => (output.value = ""));
      await text.fill(words);
      await expect(status).toHaveText("typed");
    },
  };
}

async function editIn(view) {
  await view.click("Edit in the browser");
  await expect(view.banner).toContainText("You are editing");
  await expect(frameOf(view).text).toBeEditable();
  return frameOf(view);
}

const listed = (view) => view.versions.getByRole("listitem");

for (const [kind, name] of [
  ["collabora", "Collabora Online"],
  ["onlyoffice", "ONLYOFFICE"],
]) {
  test.describe(name, () => {
    test.use({ kind });

    test("one person edits, the next views and asks, and the saves fold into one entry", async ({
      standIn,
      alice,
      bo,
      id,
      open,
    }) => {
      const hers = await open(alice, id);
      const editor = await editIn(hers);
      const his = await open(bo, id);
      await expect(his.banner).toContainText(new RegExp(`Locked by Alice Chen.*Open in ${name}`));
      await expect(frameOf(his).text).toHaveValue("One.");
      await expect(frameOf(his).text).not.toBeEditable();
      await expect(his.button("Edit in the browser")).toBeHidden();
      await his.click("Ask for it");
      await his.confirm("Join the line");
      await expect(hers.banner).toContainText("1 person is waiting");

      await editor.type("Two.");
      await editor.press("Save");
      await expect(hers.banner).toContainText("Saved as version 2");
      await editor.type("Three.");
      if (kind === "collabora") await standIn.autosave();
      else await editor.press("Save");
      await expect(his.content).toContainText("This is version 1. Version 3 has been saved since.");
      expect(await standIn.refresh()).toEqual([200]);

      const exit = standIn.delayExit();
      await editor.type("Four.");
      await hers.click("Done");
      await expect(hers.banner).toContainText("Waiting for the editor to finish");
      exit();
      await expect(hers.banner).toContainText("It is Bo Wang’s turn");
      await expect(frameOf(his).text).toHaveValue("Four.");

      await expect(listed(hers)).toHaveText([/Version 4.*Versions 2 to 4/, /Version 1/]);
      const timeline = hers.page.getByRole("region", { name: "Timeline" });
      await expect(timeline).toContainText("Version 4");
      await expect(timeline).not.toContainText("Version 3");
      await hers.click("Show each");
      await expect(listed(hers)).toHaveCount(4);
      await expect((await editIn(his)).text).toHaveValue("Four.");
    });

    test("after a force-unlock the work is a draft, and the next opening is the current version @long", async ({
      alice,
      bo,
      admin,
      id,
      open,
    }) => {
      const view = await open(alice, id, phone);
      const editor = await editIn(view);
      await expectAccessible(view.page);
      await editor.type("Hers.");
      await forceUnlock(admin, id);
      await expect(view.banner).toContainText(/Mo Lee unlocked this file.*Needed for the audit/);
      await saveAs(bo, id, "His.");
      await expect(view.banner).toContainText("Version 2 was saved from elsewhere");
      if (kind === "collabora") {
        await expect(view.banner).toContainText("are kept as a draft");
        await editor.type("Hers.");
        await editor.press("Overwrite");
        await expect(editor.status).toHaveText("409");
      } else await expect(view.banner).toContainText("your changes go to your drafts");

      await view.click("Close the editor");
      await expect(view.drafts).toBeVisible();
      expect([await draftsOf(alice), await bo.read(id)]).toEqual([["Hers."], "His."]);
      await expect((await editIn(view)).text).toHaveValue("His.");
    });

    test("a reload goes on in the sitting, and the save after the tab has closed is accepted @long", async ({
      site,
      standIn,
      alice,
      id,
      open,
    }) => {
      const view = await open(alice, id);
      const editor = await editIn(view);
      const { fence } = await lockOn(alice, id);
      const exit = standIn.delayExit();
      await editor.type("Two.");
      await view.page.reload();
      await expect(editor.text).toHaveValue("Two.");
      await expect(view.banner).toContainText("You are editing");
      const token = await view.page.locator("[name=access_token]").inputValue();

      await view.page.close();
      expect(await lockOn(alice, id)).toMatchObject({ fence, via: name });
      exit();
      await expect.poll(() => lockOn(alice, id)).toBeNull();
      expect([await alice.read(id), await draftsOf(alice)]).toEqual(["Two.", []]);
      expect(JSON.stringify(site.logs)).not.toContain(token);
    });
  });
}

test.describe("ONLYOFFICE", () => {
  test.use({ kind: "onlyoffice" });

  test("an empty file gets its template, and a second tab takes over only when asked @long", async ({
    alice,
    admin,
    open,
  }) => {
    const { id } = await must(alice.upload("new.pptx", ""));
    const first = await open(alice, id);
    const editor = await editIn(first);
    await expect(editor.text).toHaveValue("A template.");
    await editor.type("In the first tab.");

    const second = await open(alice, id);
    await second.click("Edit in the browser");
    await expect(second.dialog).toContainText("Take over from ONLYOFFICE?");
    await second.confirm("Take over");
    await expect(first.banner).toContainText("You continued in another tab");
    await editor.press("Close");
    await expect.poll(() => draftsOf(alice)).toEqual(["In the first tab."]);
    await expect(second.banner).toContainText("You are editing");
    await expect(frameOf(second).text).toHaveValue("A template.");

    // The first tab's draft has none of the second's work.
    await forceUnlock(admin, id);
    await expect(second.banner).toContainText("your changes go to your drafts");
  });

  test("after a new password, Done leaves the editor open and says to take a copy @long", async ({
    alice,
    id,
    open,
  }) => {
    const view = await open(alice, id);
    const editor = await editIn(view);
    await editor.type("Two.");
    const change = { password: alice.password, newPassword: "quite another password" };
    const status = await view.page.evaluate(async (change) => {
      const body = JSON.stringify(change);
      const { status } = await fetch("/api/v1/password/change", { method: "POST", body });
      // In the same turn, so that nothing else has told the page.
      document.querySelector(".banner > button").click();
      return status;
    }, change);
    expect(status).toBe(200);
    await expect(view.banner).toContainText("Download a copy from the editor");
    await expect(editor.text).toHaveValue("Two.");
    await view.click("Close the editor");
    await expect(view.versions).toBeVisible();
  });
});

test("the page frames the editor alone, and hears only that frame @long", async ({
  standIn,
  alice,
  id,
  open,
}) => {
  const view = await open(alice, id);
  const { page } = view;
  const editor = await editIn(view);
  const elsewhere = intranetUrl(standIn.url, "elsewhere.test");
  const blocked = await page.evaluate(
    (src) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.append(Object.assign(document.createElement("iframe"), { src }));
      }),
    elsewhere,
  );
  expect(blocked).toBe("frame-src");

  await page.evaluate((elsewhere) => {
    const frame = document.querySelector("iframe.editor-frame").contentWindow;
    const editor = new URL(document.querySelector("form[target]").action).origin;
    const data = JSON.stringify({ MessageId: "UI_Close" });
    dispatchEvent(new MessageEvent("message", { data, origin: elsewhere, source: frame }));
    dispatchEvent(new MessageEvent("message", { data, origin: editor, source: window }));
    dispatchEvent(new MessageEvent("message", { data: "{", origin: editor, source: frame }));
  }, elsewhere);
  await editor.text.evaluate(() => window.tell("App_TokenExpiring"));
  const token = await page.locator("[name=access_token]").inputValue();
  await expect
    .poll(() => editor.text.evaluate(() => window.heard.at(-1)))
    .toMatchObject({ MessageId: "Reset_Access_Token", Values: { token } });

  await editor.press("Close");
  await expect(view.banner).toContainText(/Nobody is editing.*While you edit it/);
});

test("the page says when the editor lacks the type or is down, and keeps its own preview @long", async ({
  site,
  standIn,
  alice,
  open,
}) => {
  const openNew = async (name) => open(alice, (await must(alice.upload(name, "One."))).id);
  await expect((await openNew("plan.vsd")).content).toContainText("does not open this type");
  const wps = await openNew("old.wps");
  await expect(frameOf(wps).text).toHaveValue("One.");
  await wps.click("Edit in the browser");
  await expect(wps.page.getByRole("alert")).toContainText("cannot change it");

  const word = await openNew("合同.docx");
  await expect(word.content.getByRole("radio", { name: "Quick preview" })).toBeChecked();
  await word.content.getByText("Faithful view").click();
  await expect(frameOf(word).text).toHaveValue("One.");
  await expectAccessible(word.page);

  standIn.answer = [502, ""];
  site.skipTime(5 * MINUTE);
  await word.page.reload();
  await expect(word.content).toContainText("The browser editor does not answer");
  await word.click("Edit in the browser");
  await expect(word.page.getByText("The browser editor does not answer")).toHaveCount(2);
  standIn.answer = undefined;
  await word.click("Try again");
  await expect(frameOf(word).text).toHaveValue("One.");
});

test.describe("the admin's check", () => {
  async function check(signIn, admin) {
    const page = await signIn(admin);
    await page.clock.install();
    await page.goto("/admin/locks");
    await page.getByRole("link", { name: "Browser editor" }).click();
    return { page, rows: page.getByRole("main").getByRole("listitem") };
  }

  test("passes, and names each direction that fails @long", async ({ standIn, signIn, admin }) => {
    const { page, rows } = await check(signIn, admin);
    const again = () => page.getByRole("button", { name: "Check again" }).click();
    await expect(rows).toHaveText([/: works/, /: works/, /: works/]);

    standIn.answer = [404, ""];
    await again();
    await expect(rows).toHaveText([/to the editor: fails.*It answered 404/, /: works/, /: needs/]);
    await expectAccessible(page);

    standIn.answer = undefined;
    await page.route(/editor\.test/, (route) => route.abort());
    await again();
    await expect(rows).toHaveText([/: works/, /browser to the editor: fails/, /: needs/]);
  });

  test.describe("with a wrong address for Doorplate", () => {
    test.use({
      wrong: async ({ standIn }, use) => use({ DOORPLATE_WOPI_CALLBACK_URL: standIn.url }),
    });

    test("says that no call came @long", async ({ signIn, admin }) => {
      const { page, rows } = await check(signIn, admin);
      await expect(rows).toHaveText([/: works/, /: works/, /: checking/]);
      await page.clock.fastForward(MINUTE);
      await expect(rows.last()).toContainText(/to Doorplate: fails.*DOORPLATE_WOPI_CALLBACK_URL/);
    });
  });
});

base("with no editor set, an office file's page offers none @long", async ({ alice, open }) => {
  const view = await open(alice, (await must(alice.upload("budget.ods", "One."))).id);
  await expect(view.button("Check out and download")).toBeVisible();
  await expect(view.page.getByText(/in the browser|Faithful|editor/)).toHaveCount(0);
});
