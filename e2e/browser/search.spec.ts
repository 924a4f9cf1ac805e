import { must } from "../support/caller.ts";
import { docx, paragraphs, pdf } from "../support/office-files.ts";
import { expect, expectAccessible, phone, test } from "./fixtures.ts";
import { pickPerson, row } from "./lists.ts";

async function furnish(site) {
  const alice = await site.person("alice", { name: "Alice Chen", admin: true });
  const bo = await site.person("bo", { name: "王波" });
  const access = { read: [], edit: "everyone" };
  const { id: legal } = await must(alice.call("folders.create", { name: "Legal", access }));
  const { id: year } = await must(alice.call("folders.create", { name: "2026", parentId: legal }));
  const lease = docx(
    paragraphs("本合同编号为ＨＴ－２０２６。", "&lt;b&gt;Rent&lt;/b&gt; is due monthly."),
  );
  await must(alice.uploadTo(year, "lease.docx", lease));
  await must(bo.upload("minutes.md", "会议同意续签合同。"));
  await must(bo.upload("memo.txt", "综合，同意"));
  await must(bo.upload("合同扫描件.pdf", pdf("")));
  await site.indexed();
  return { alice, bo, legal };
}

const names = (page) => page.locator("[data-name]");

test("one box finds names and contents, marks the words, and can be limited", async ({
  site,
  signIn,
}) => {
  const { alice, bo, legal } = await furnish(site);
  const page = await signIn(alice);
  await page.goto(`/folders/${legal}`);
  await page.getByRole("searchbox").fill("合同");
  await expect(names(page)).toHaveText(["合同扫描件.pdf", "minutes.md", "lease.docx"]);
  await expect(page.locator("mark")).toHaveText(["合同", "合同", "合同"]);
  await expect(row(page, "lease.docx")).toContainText("<b>Rent</b> is due");
  await expect(row(page, "lease.docx")).toContainText("Legal / 2026");
  await expect(row(page, "扫描件")).toContainText("Not searchable: a scan");
  await expectAccessible(page);

  await page.getByLabel("Look in").selectOption("Legal");
  await expect(names(page)).toHaveText(["lease.docx"]);
  await page.getByLabel("Look in").selectOption("Every folder");
  await pickPerson(page, page.getByRole("combobox", { name: "Owner or last saved by" }), "王波");
  await page.mouse.move(0, 0);
  await must(bo.upload("news.txt", "新合同"));
  await expect(names(page)).toHaveText(["news.txt", "合同扫描件.pdf", "minutes.md"]);
  await page.getByLabel("Saved until").fill("2001-01-01");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await expect(names(page)).toHaveCount(4);

  await page.getByRole("link", { name: "Show them" }).click();
  await expect(names(page)).toHaveText(["合同扫描件.pdf"]);
  await names(page).click();
  await expect(page).toHaveURL(/documents/);
  await expect(page.getByText("Not searchable: a scan")).toBeVisible();
});

test("a phone searches in Chinese, and an admin rebuilds the index @long", async ({
  site,
  signIn,
}) => {
  const { alice, bo } = await furnish(site);
  const small = await signIn(bo, { ...phone, locale: "zh-CN" });
  await small.goto("/?search=ht-2026");
  await expect(small.locator("mark")).toHaveText(["ＨＴ－２０２６"]);
  await small.getByRole("button", { name: "筛选和排序" }).click();
  await expect(small.getByLabel("保存日期从")).toBeVisible();
  await expectAccessible(small);

  await site.core.journal.write(({ db }) => db.textPart.deleteMany());
  const page = await signIn(alice);
  await page.goto("/admin/storage");
  const index = page.getByRole("region", { name: "Search index" });
  await expect(index.getByRole("listitem")).toHaveText([/Searchable3/, /read0/, /a scan.*1/]);
  // A node that is short of room leaves the backlog alone.
  const { room } = site.core.contents;
  room.isShort = async () => true;
  await index.getByRole("button", { name: "Rebuild" }).click();
  await expect(index.getByRole("button", { name: "Reading files…" })).toBeDisabled();
  await small.reload();
  await expect(small.getByText("部分文件尚未建立索引")).toBeVisible();
  await expect(names(small)).toHaveCount(0);
  delete room.isShort;
  await expect(small.getByText("所有文件已建立索引")).toBeVisible();
  await small.getByRole("button", { name: "重新搜索" }).click();
  await expect(names(small)).toHaveText(["lease.docx"]);
});
