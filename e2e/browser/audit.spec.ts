import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { must } from "../support/caller.ts";
import { expect, test } from "./fixtures.ts";
import { chooseFromMenu, pickPerson, row } from "./lists.ts";

const dayInShanghai = (time) =>
  new Date(time).toLocaleDateString("sv", { timeZone: "Asia/Shanghai" });

test("the audit log is filtered, and exports what is on screen", async ({ site, signIn }) => {
  const admin = await site.person("root", { name: "Morgan Lee", admin: true });
  const alice = await site.person("alice", { name: "陈爱丽" });
  const crm = await site.app("crm");
  const { id: fileId } = await must(alice.upload("合同.docx", ""));
  await must(alice.upload("other.txt", ""));
  await must(crm.call("locks.acquire", { fileId: "nightly", ttlMs: 9 * 24 * 3_600_000 }));
  site.skipTime(3 * 24 * 3_600_000);
  const { lock } = await must(alice.call("locks.acquire", { fileId }));
  await must(admin.call("locks.break", { fileId, fence: lock.fence, reason: "客户在等" }));
  const page = await signIn(admin);
  await page.goto("/admin/audit");
  const rows = page.locator("tbody tr");
  const clear = () => page.getByRole("button", { name: "Clear the filters" }).click();

  await page.getByLabel("App", { exact: true }).selectOption("crm");
  await expect(rows).toHaveText([/Locked.*nightly/]);
  await clear();
  await page.getByLabel("Event").selectOption("Uploaded");
  await expect(rows).toHaveText([/other\.txt/, /合同/]);
  await chooseFromMenu(page, "合同", "Show only “合同.docx”");
  await expect(rows).toHaveText([/合同/]);
  await clear();
  await expect(row(page, "nightly")).toBeVisible();

  await pickPerson(page, page.getByRole("combobox", { name: "Person" }), "陈爱丽");
  await page.getByLabel("From").fill(dayInShanghai(lock.acquiredAt));
  await page.getByLabel("To", { exact: true }).fill(dayInShanghai(lock.acquiredAt));
  await expect(rows.last()).toContainText(/Locked.*合同\.docx/);
  await page.getByLabel("To", { exact: true }).fill("");
  await page.reload();
  await expect(rows).toHaveText([/Force-unlocked.*客户在等.*陈爱丽, by Morgan Lee/, /Locked/]);

  const started = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export as CSV" }).click();
  const csv = readFileSync(await (await started).path());
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    {
      Event: "Force-unlocked",
      Name: "陈爱丽",
      Reason: "客户在等",
      "Time (Asia/Shanghai)": expect.any(String),
    },
    { Event: "Locked", Document: "合同.docx" },
  ]);
});

test("the audit log says what changed, to which document, and whose user someone is", async ({
  site,
  signIn,
}) => {
  const admin = await site.person("root", { name: "Morgan Lee", admin: true });
  const bob = await site.person("bob", { name: "Bob Li" });
  const crm = await site.app("crm");
  const { id } = await must(admin.upload("合同.docx", ""));
  await must(crm.call("locks.acquire", { fileId: "deal", userId: "bob", userName: "Bob Stone" }));
  await must(bob.call("locks.acquire", { fileId: id }));
  await must(admin.call("documents.share", { id, access: { read: ["bob"], edit: [] } }));
  for (const verb of ["delete", "purge"]) await must(admin.call(`documents.${verb}`, { id }));
  const page = await signIn(admin);
  await page.goto("/admin/audit");
  const rows = page.locator("tbody tr");

  await expect(row(page, "Sharing changed")).toContainText("May read: everyone → Bob Li");
  await expect(row(page, "Lock ended")).toContainText("合同.docx");
  await expect(rows.getByRole("link")).toHaveCount(0);
  await chooseFromMenu(page, "deal", "Show only Bob Stone");
  await expect(rows).toHaveText([/deal.*Bob Stone.*User of crm/]);
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await chooseFromMenu(page, "Lock ended", "Show only Bob Li");
  await expect(rows).toHaveText([/Lock ended/, /Locked.*合同/, /Person added/]);
});
