import { must } from "../support/caller.ts";
import { autosave, draftsOf, lockOn, loseReply, saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

test("a draft is its author's alone, and reading changes nothing", async ({
  alice,
  bo,
  id,
  edit,
  open,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Private.");
  const reader = await open(bo, `${id}?edit`);
  await reader.text.pressSequentially("locked out");
  await expect(holder.content).toContainText("draft kept");
  await reader.page.reload();

  await expect(reader.text).toHaveText("First line.");
  expect(await draftsOf(alice)).toEqual(["First line. Private."]);
  expect(await draftsOf(bo)).toEqual([]);
  expect(await bo.call("documents.get", { id })).toMatchObject({ version: 1, copyVersion: null });
});

test("what is typed offline stays in the browser, hidden from its next user, until it can be sent", async ({
  line,
  signIn,
  alice,
  bo,
  id,
  edit,
}) => {
  const holder = await edit(alice, id, { baseURL: line.url });
  const context = holder.page.context();
  line.cut();
  await holder.type(" Offline.");
  await expect(holder.content).toContainText("draft kept in this browser");
  await holder.click("Save");
  await expect(holder.page.getByText("The server cannot be reached")).toBeVisible();
  await holder.page.close();

  const own = await context.cookies();
  await context.addCookies(await (await signIn(bo)).context().cookies());
  // Not before, or the closing page's last try might get through.
  line.mend();
  const page = await context.newPage();
  await page.goto("/drafts");
  await expect(page.getByText("You have no drafts")).toBeVisible();
  expect(await draftsOf(alice)).toEqual([]);

  await context.addCookies(own);
  await page.goto("/bin");
  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Offline."]);
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).join()))
    .not.toContain("draft");
});

test("typing survives the end of a sign-in, goes to nobody else, and signing out lets go", async ({
  site,
  signIn,
  alice,
  bo,
  admin,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  const { page } = holder;
  // As when Bo signs in at another tab: the socket is still Alice's, and every request is his.
  await page.context().addCookies(await (await signIn(bo)).context().cookies());
  await holder.type(" Private.");
  await expect(holder.content).toContainText("draft kept in this browser");
  expect(await draftsOf(bo)).toEqual([]);

  await holder.type(" More.");
  const password = "a new password";
  await must(admin.call("people.update", { userId: "alice", password }));
  await page.context().clearCookies();
  await page.getByLabel("Username").fill("alice");
  await page.getByRole("textbox", { name: "Password" }).fill(password);
  await holder.click("Sign in");
  for (const label of ["New password", "Type it again"]) {
    await page.getByLabel(label).fill("her very own");
  }
  await page.keyboard.press("Enter");
  await holder.page.getByRole("button", { name: /^(Edit|Continue here)$/ }).click();
  await holder.type(" Last.");

  await page.route(/sign-out/, (route) => loseReply(route, site), { times: 1 });
  await page.getByRole("button", { name: "Account: Alice Chen" }).click();
  await Promise.all([
    page.waitForEvent("load"),
    page.getByRole("menuitem", { name: "Sign out" }).click(),
  ]);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  expect(await lockOn(bo, id)).toBeNull();
  expect(await draftsOf(alice)).toEqual(["First line. Private. More. Last."]);
});

test("the page says so when a draft can be kept nowhere, and keeps it once it can", async ({
  line,
  alice,
  id,
  edit,
}) => {
  const holder = await edit(alice, id, { baseURL: line.url });
  await holder.page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // Full for this size.
      }
    }
  });
  line.cut();
  await holder.type(" Offline.");
  await expect(holder.banner).toContainText("could not be kept anywhere");
  await holder.page.getByRole("link", { name: "Doorplate" }).click();
  await expect(holder.page.getByText("only in this tab")).toBeVisible();
  line.mend();
  await expect.poll(() => draftsOf(alice)).toEqual(["First line. Offline."]);
});

test("finishing with unsaved text offers to keep, discard or save it", async ({
  alice,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Kept.");
  await holder.click("Done");
  await holder.confirm("Keep them as a draft");
  await expect(holder.drafts).toContainText("Typed but not saved");
  await expect(holder.text).toHaveText("First line.");

  await holder.click("Edit");
  await expect(holder.content).toContainText("Going on with your draft");
  await expect(holder.text).toHaveText("First line. Kept.");
  await holder.click("Done");
  await holder.confirm("Discard them");
  await expect.poll(() => draftsOf(alice)).toEqual([]);

  await holder.click("Edit");
  await holder.type(" Saved.");
  await holder.click("Done");
  await holder.confirm("Save and finish");
  await expect(holder.banner).toContainText("Nobody is editing");
  expect(await alice.read(id)).toBe("First line. Saved.");
});

test("going to another page lets go, and the text is in the list of drafts", async ({
  alice,
  id,
  edit,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Unsaved.");
  await holder.page.getByRole("link", { name: "My drafts" }).click();
  await expect(holder.page.getByRole("main")).toContainText("Typed but not saved");
  const copy = await holder.download(() => holder.click("Download"));
  expect(copy).toEqual({ name: "notes.txt", bytes: Buffer.from("First line. Unsaved.") });
  await expect.poll(() => lockOn(alice, id)).toBeNull();

  await holder.click("Discard");
  await holder.confirm("Discard");
  await expect(holder.page.getByText("You have no drafts")).toBeVisible();
});

test("a draft is saved as a new version once the file is free, with a warning of what it replaces", async ({
  alice,
  bo,
  id,
  open,
}) => {
  await autosave(alice, id, "Alice's draft.");
  await saveAs(bo, id, "Bo's text.");
  const { token } = await must(bo.call("locks.acquire", { fileId: id }));
  const author = await open(alice, id);
  await author.click("Save as new version");
  await expect(author.dialog).toContainText("Bo Wang saved version 2");
  await author.confirm("Save as new version");
  await expect(author.dialog).toContainText("Bo Wang is holding this file");

  await must(bo.call("locks.release", { fileId: id, token }));
  await author.confirm("Save as new version");
  await expect(author.text).toHaveText("Alice's draft.");
  await expect(author.drafts).toBeHidden();
  expect(await lockOn(alice, id)).toBeNull();
});

test("a draft's dialogs say that it cannot be saved once the right to edit has gone", async ({
  alice,
  bo,
  id,
  open,
}) => {
  await autosave(bo, id, "Bo's draft.");
  await must(alice.call("documents.share", { id, access: { read: "everyone", edit: [] } }));
  const author = await open(bo, id);
  for (const way of ["Save as new version", "Compare and merge"]) {
    await author.click(way);
    await expect(author.dialog).toContainText("You cannot edit this file now");
    await expect(author.button("Save as new version", author.dialog)).toBeDisabled();
    await author.confirm("Cancel");
    await expect(author.dialog).toBeHidden();
  }
  expect(await draftsOf(bo, id)).toHaveLength(1);
});
