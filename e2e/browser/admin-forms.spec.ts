import { setupSecret } from "../../server/commands/accounts/signing-in.ts";
import { must } from "../support/caller.ts";
import { expect, expectAccessible, phone, test } from "./fixtures.ts";
import { chooseFromMenu, pressInDialog, row } from "./lists.ts";

const DAY = 24 * 3_600_000;
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const asksBeforeUnload = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a form that was left open does not undo a colleague's change", async ({ site, signIn }) => {
  const admin = await site.person("root", { admin: true });
  await site.person("bob", { name: "Bob Li", admin: true });
  await site.app("crm", { origins: ["http://old.test"] });
  const hook = await must(
    admin.call("webhooks.add", { url: `${site.url}/a`, topics: ["notices"] }),
  );
  const page = await signIn(admin);

  await page.goto("/admin/people");
  await row(page, "Bob Li").getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Phone").fill("8012");
  await site.operate("people.update", { userId: "bob", admin: false, department: "Legal" });
  await pressInDialog(page, "Save");
  await expect(row(page, "Bob Li")).toContainText(/Legal.*8012.*Member/);

  await follow(page, "Apps");
  await follow(page, "Manage");
  await page.getByLabel("Allowed origins").fill("http://old.test, http://mine.test");
  const theirs = { origins: ["http://theirs.test"], requestsPerSecond: 5 };
  await site.operate("apps.update", { name: "crm", ...theirs });
  await press(page, "Save");
  await expect(page.getByLabel("Allowed origins")).toHaveValue(
    "http://theirs.test\nhttp://mine.test",
  );
  await expect(page.getByLabel("Requests a second")).toHaveValue("5");

  await follow(page, "Webhooks");
  await press(page, "Edit");
  await page.getByLabel("Locks in apps").check();
  await site.operate("webhooks.update", {
    id: hook.id,
    url: `${site.url}/b`,
    topics: ["document_locks"],
  });
  await pressInDialog(page, "Save");
  await expect(row(page, `${site.url}/b`)).toContainText("/bLocks on documents · Locks in apps");

  // What was saved before is not sent again.
  const policy = async () => (await must(admin.call("session.get"))).policy;
  await follow(page, "Policy");
  await page.getByLabel("Longest check-out").fill("3");
  await press(page, "Save");
  await expect(page.getByText("Policy saved")).toBeVisible();
  await page.getByRole("switch", { name: "LibreOffice" }).uncheck();
  await page.getByLabel("Text that is not UTF-8").selectOption({ label: "Ask each time" });
  await site.operate("policy.update", { maxCheckoutMs: 5 * DAY, hiddenPrograms: ["word"] });
  await press(page, "Save");
  await expect.poll(policy).toMatchObject({
    maxCheckoutMs: 5 * DAY,
    hiddenPrograms: ["word", "libreoffice"],
    textEncoding: null,
  });
});

test("what is shown once is not lost by a slip, and an admin revokes a person's key", async ({
  site,
  signIn,
}) => {
  const bob = await site.person("bob", { name: "Bob Li" });
  const page = await signIn(await site.person("root", { admin: true }));
  const question = page.getByRole("dialog", { name: "Leave this page?" });
  async function stay() {
    await question.getByRole("button", { name: "Stay" }).click();
    await expect(question).toBeHidden();
  }

  await page.goto("/admin/people");
  await follow(page, "Apps");
  await press(page, "Register an app");
  await page.getByLabel("Name").fill("oa");
  await pressInDialog(page, "Register");
  const key = page.getByRole("textbox", { name: "Key", exact: true });
  await expect(key).toHaveValue(/^dpk_/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert")).toContainText("You have not copied it");
  await page.evaluate(() => history.back());
  await stay();
  expect(await asksBeforeUnload(page)).toBe(true);
  await pressInDialog(page, "Copy");
  await page.keyboard.press("Escape");
  await expect(key).toBeHidden();

  await follow(page, "People");
  await follow(page, "Import people");
  const list = { name: "list.csv", mimeType: "text/csv", buffer: Buffer.from("username\ndan") };
  await page.locator("input[type=file]").setInputFiles(list);
  await press(page, "Import");
  const download = page.getByRole("link", { name: "Download the first passwords" });
  await expect(download).toBeVisible();
  await page.getByRole("button", { name: "Account:" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await stay();
  await page.evaluate(() => history.back());
  await stay();
  await expect(download).toBeVisible();
  expect(await asksBeforeUnload(page)).toBe(true);
  await follow(page, "People");
  await question.getByRole("button", { name: "Leave" }).click();

  await page.setViewportSize(phone.viewport);
  await chooseFromMenu(page, "Bob Li", "Keys");
  await expect(page.getByRole("dialog")).toContainText(bob.keyId);
  await expectAccessible(page);
  await pressInDialog(page, "Revoke");
  await page
    .getByRole("dialog", { name: "Revoke this key?" })
    .getByRole("button", { name: "Revoke" })
    .click();
  await expect(page.getByRole("dialog")).toContainText("No keys");
  expect((await bob.call("session.get")).code).toBe("unauthenticated");
});

test("set-up and a first password get in though their reply is lost", async ({ site, visit }) => {
  /** The server gets the next such request, and the browser nothing: not even the cookie. */
  const loseReply = (page, path) =>
    page.route(
      `**/api/v1${path}`,
      async (route) => {
        const body = route.request().postData();
        await must(site.caller().fetch(path, { method: "POST", body }));
        await route.abort();
      },
      { times: 1 },
    );

  const first = await visit();
  await first.goto(`/setup#${await setupSecret(site.core)}`);
  await first.getByLabel("Username").fill("root");
  await first.getByLabel("Full name").fill("Morgan Lee");
  await first.getByLabel("Password", { exact: true }).fill("correct horse");
  await loseReply(first, "/setup");
  await press(first, "Create the admin");
  await expect(first.getByText("No files yet")).toBeVisible();

  const { passwordsCsv } = await site.operate("people.import", { csv: "username\ndan" });
  const second = await visit();
  await second.goto("/");
  await second.getByLabel("Username").fill("dan");
  await second.getByLabel("Password", { exact: true }).fill(passwordsCsv.trim().split(",").at(-1));
  await press(second, "Sign in");
  await second.getByLabel("New password").fill("his very own");
  await second.getByLabel("Type it again").fill("his very own");
  await loseReply(second, "/sign-in");
  await press(second, "Save and sign in");
  await expect(second.getByText("No files yet")).toBeVisible();
});
