import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, createReadStream, rmSync } from "node:fs";
import { must } from "../support/caller.ts";
import { draftsOf, forceUnlock, HOUR, lockOn, partsOf, saveAs, test } from "./document-page.ts";
import { expect, expectAccessible } from "./fixtures.ts";

async function checkOut(parts) {
  const copy = await parts.download(() => parts.click("Check out and download"));
  await expect(parts.banner).toContainText("Checked out by you");
  return copy;
}

for (const name of ["合同（终稿）v2.docx", "Übergabe 100%.xlsx", "🎉 计划.et"]) {
  test(`one click checks out ${name} and one drop checks it in, on another device`, async ({
    alice,
    bo,
    open,
  }) => {
    const { id } = await must(alice.upload(name, "old"));
    const office = await open(alice, id);
    expect(await checkOut(office)).toEqual({ name, bytes: Buffer.from("old") });
    await office.page.context().close();

    const home = await open(alice, id);
    await expect(home.page.getByRole("heading", { name })).toBeVisible();
    await home.page.getByLabel("What changed?").fill("New prices");
    await home.drop(name.replace(/\.\w+$/, " (1)$&"), "new");
    await expect(home.versions).toContainText(/Version 2.*Alice Chen.*New prices/);
    await expect(home.banner).toContainText("Nobody is editing");
    expect(await bo.read(id)).toBe("new");
  });
}

test("a check-out has a note and a due time, and is extended and discarded", async ({
  signIn,
  alice,
  bo,
  admin,
  id,
  open,
}) => {
  await must(admin.call("policy.update", { maxCheckoutMs: 7 * 24 * HOUR }));
  const holder = partsOf(await signIn(alice));
  await holder.page.clock.setFixedTime("2030-03-01T10:00+08:00");
  await holder.page.goto(`/documents/${id}`);
  const hoursLeft = async () =>
    Math.round((Date.parse((await lockOn(alice, id)).expiresAt) - Date.now()) / HOUR);

  await holder.click("Check out…");
  const due = holder.dialog.getByLabel("Due back by");
  // From a Friday to the end of Monday.
  await expect(due).toHaveValue("2030-03-04T23:59");
  await due.fill("2030-03-09T10:00");
  await expect(holder.dialog).toContainText("The admin allows at most 7 days");
  await expect(holder.button("Check out")).toBeDisabled();
  await due.fill("2030-03-01T15:00");
  await holder.dialog.getByLabel("Note").fill("On the train");
  await holder.download(() => holder.confirm("Check out"));
  expect(await hoursLeft()).toBe(5);
  const reader = await open(bo, id);
  await expect(reader.banner).toContainText(/Checked out by Alice Chen.*due back by.*On the train/);

  await holder.click("Extend");
  await due.fill("2030-03-02T10:00");
  await holder.confirm("Extend");
  await expect.poll(hoursLeft).toBe(24);

  await holder.click("Discard check-out");
  await holder.confirm("Discard check-out");
  await expect(reader.button("Edit")).toBeVisible();
  await expect(holder.page.getByLabel("What changed?")).toBeHidden();
});

test("text is edited in the page under a check-out, which lasts until it is checked in", async ({
  alice,
  id,
  edit,
}) => {
  await must(alice.call("locks.acquire", { fileId: id, kind: "checkout", ttlMs: HOUR }));
  const holder = await edit(alice, id);
  await holder.click("Done");
  await expect(holder.banner).toContainText("Checked out by you");
  await holder.click("Edit");
  await holder.type(" More.");
  await holder.click("Save and check in");
  await expect(holder.banner).toContainText("Nobody is editing");
  expect(await alice.read(id)).toBe("First line. More.");
});

test("Monday's copy is stopped after a colleague's save, even once that has been looked at", async ({
  alice,
  bo,
  id,
  open,
}) => {
  const author = await open(alice, id);
  await author.download(() => author.click("Download"));
  await saveAs(bo, id, "Tuesday's text.");
  await expect(author.text).toHaveText("Tuesday's text.");
  await must(alice.call("locks.acquire", { fileId: id, kind: "checkout", ttlMs: HOUR }));

  await author.drop("notes.txt", "Monday's copy, changed.");
  await expect(author.page.getByRole("alert")).toContainText(
    /Bo Wang saved version 2.*kept as a draft/,
  );
  await expect(author.drafts).toContainText("the file had changed");
  expect(await bo.read(id)).toBe("Tuesday's text.");
  expect(await draftsOf(alice)).toEqual(["Monday's copy, changed."]);
});

test("with copies of two versions, the page asks which one is dropped", async ({
  alice,
  bo,
  open,
}) => {
  const { id } = await must(bo.upload("Plan.wps", "Monday"));
  const author = await open(alice, id);
  await author.download(() => author.click("Download"));
  await saveAs(bo, id, "Tuesday", "New prices");
  await expect(author.versions).toContainText("New prices");
  await checkOut(author);
  const copy = (version) =>
    author.dialog.getByRole("radio", { name: `Version ${version}, downloaded` });

  await author.drop("Plan.wps", "Monday, changed");
  await expect(author.dialog).toContainText(/Bo Wang saved version 2.*New prices/);
  await expect(author.button("Check in", author.dialog)).toBeDisabled();
  await expectAccessible(author.page);
  await copy(1).check();
  await author.confirm("Keep as a draft");
  await expect.poll(() => draftsOf(alice)).toEqual(["Monday, changed"]);
  expect(await bo.read(id)).toBe("Tuesday");

  // The newer copy is as good after an older one was fetched for reference.
  await (await must(alice.fetch(`/documents/${id}/content?version=1`))).text();
  await author.drop("Plan.wps", "Tuesday, changed");
  await copy(2).check();
  await author.dialog.getByLabel("I no longer have the other copies").check();
  await author.confirm("Check in");
  await expect(author.banner).toContainText("Nobody is editing");
  expect(await bo.read(id)).toBe("Tuesday, changed");

  // Nothing is left to ask. This time the reply is lost.
  await checkOut(author);
  async function loseReply(route) {
    const requestId = route.request().headers()["idempotency-key"];
    await must(alice.checkIn(id, "Wednesday", { baseVersion: 3, requestId }));
    await route.abort();
  }
  await author.page.route("**/check-in*", loseReply, { times: 1 });
  await author.drop("Plan.wps", "Wednesday");
  await expect(author.page.getByText("Checked in “Plan.wps” as version 4")).toBeVisible();
  expect(await draftsOf(alice)).toHaveLength(1);
});

test("a check-out is not shortened by Extend, and its end on an open page is explained", async ({
  site,
  alice,
  admin,
  open,
}) => {
  const { id } = await must(alice.upload("Plan.wps", "old"));
  const holder = await open(alice, id);
  await checkOut(holder);
  await holder.click("Extend");
  await expect(holder.button("Extend", holder.dialog)).toBeEnabled();
  await must(alice.call("locks.extend", { fileId: id, ttlMs: 10 * 24 * HOUR }));
  await expect(holder.dialog).toContainText("Choose a later time");
  await expect(holder.button("Extend", holder.dialog)).toBeDisabled();
  await holder.confirm("Cancel");

  const comment = holder.page.getByLabel("What changed?");
  await comment.fill("New prices");
  await forceUnlock(admin, id);
  await expect(holder.page.getByRole("alert")).toContainText(/Mo Lee ended.*Needed for the audit/);
  await checkOut(holder);
  site.skipTime(5 * 24 * HOUR);
  await site.sweep();
  await expect(holder.page.getByRole("alert")).toContainText("Your check-out has run out");
  await expect(comment).toHaveValue("New prices");
  await holder.drop("Plan.wps", "new");
  await expect(holder.versions).toContainText(/Version 2.*New prices/);
  await expect(comment).toBeHidden();
});

test("a file of another name or type, or from before the last save, gets a warning", async ({
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("Budget.xlsx", "old"));
  const holder = await open(alice, id);
  await checkOut(holder);
  for (const [name, options, warning] of [
    ["Budget.et", {}, "is of a different type"],
    ["Budget.xlsx", { lastModified: Date.now() - 48 * HOUR }, "before Alice Chen saved version 1"],
  ]) {
    await holder.drop(name, "wrong", options);
    await expect(holder.dialog).toContainText(warning);
    await holder.confirm("Cancel");
  }
  await holder.drop("Budget final.xlsx", "new");
  await expect(holder.dialog).toContainText("this document is “Budget.xlsx”");
  expect(await alice.read(id)).toBe("old");
  await holder.confirm("Check in anyway");
  await expect.poll(() => alice.read(id)).toBe("new");
});

test("a late check-in succeeds if the file is free and unchanged", async ({
  site,
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("Plan.wps", "old"));
  const holder = await open(alice, id);
  await checkOut(holder);
  site.skipTime(5 * 24 * HOUR);
  await holder.click("Check in a file");
  await holder.drop("Plan.wps", "new");
  await expect(holder.dialog).toBeHidden();
  expect(await alice.read(id)).toBe("new");
  expect(await lockOn(alice, id)).toBeNull();
});

test.describe("with a size limit", () => {
  test.use({ settings: { DOORPLATE_MAX_UPLOAD: "1MiB" } });

  test("a larger file is refused before any of it is sent", async ({ alice, open }) => {
    const holder = await open(alice, (await must(alice.upload("Plan.wps", "old"))).id);
    await checkOut(holder);
    const sent = [];
    holder.page.on("request", (request) => sent.push(request.url()));
    await holder.drop("Plan.wps", "x".repeat(2 ** 20 + 1));
    await expect(holder.page.getByRole("alert")).toContainText("over the limit of 1 MB");
    expect(sent.join()).not.toContain("check-in");
  });
});

test("a 500 MiB file goes up and down with progress, and comes back the same", async ({
  alice,
  open,
}, testInfo) => {
  test.setTimeout(10 * 60_000);
  const { id } = await must(alice.upload("Survey.zip", "old"));
  const holder = await open(alice, id);
  await checkOut(holder);
  const path = testInfo.outputPath("Survey.zip");
  for (let mib = 0; mib < 500; mib++) appendFileSync(path, randomBytes(2 ** 20));
  async function digest(file) {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(file)) hash.update(chunk);
    return hash.digest("hex");
  }

  await holder.page.getByLabel("File to check in").setInputFiles(path);
  await expect(holder.page.getByRole("progressbar")).toHaveAttribute("aria-valuenow", /^[1-9]\d?$/);
  await expect(holder.versions).toContainText("500 MB", { timeout: 5 * 60_000 });

  // The browser's own download shows the progress, which it can because it is told the length.
  const head = await alice.fetch(`/documents/${id}/content`, { method: "HEAD" });
  expect(head.headers.get("content-length")).toBe(String(500 * 2 ** 20));
  const [download] = await Promise.all([
    holder.page.waitForEvent("download"),
    holder.click("Download"),
  ]);
  expect(await digest(await download.path())).toBe(await digest(path));
  rmSync(path);
});

test("a file from before the download is asked about, and the question follows a save", async ({
  alice,
  bo,
  open,
}) => {
  const { id } = await must(alice.upload("plan.xlsx", "one"));
  await saveAs(bo, id, "two");
  const lastModified = Date.now();
  const author = await open(alice, id);
  await author.download(() => author.click("Download"));
  await author.click("Check in a file");
  await author.drop("plan.xlsx", "one, and more", { lastModified });
  const question = author.page.getByRole("dialog", { name: "Which copy is this?" });
  await expect(question).toContainText(/last changed before your download.*Nobody has saved since/);

  await saveAs(bo, id, "three");
  await expect(question).toContainText("Bo Wang saved version 3");
  await question.getByRole("radio", { name: "Another copy" }).check();
  await author.button("Keep as a draft", question).click();
  await expect.poll(() => draftsOf(alice)).toEqual(["one, and more"]);
  expect(await bo.read(id)).toBe("three");
});
