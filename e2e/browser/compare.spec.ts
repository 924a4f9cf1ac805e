import { must } from "../support/caller.ts";
import { docx, paragraphs, pdf, pptx, shape, table, xlsx } from "../support/office-files.ts";
import { saveAs, test } from "./document-page.ts";
import { expect, expectAccessible, phone } from "./fixtures.ts";

const clauses = Array.from({ length: 6 }, (_, at) => `Clause ${at + 1} stays as it is.`);
const lease = (rent, party = "甲") =>
  docx(paragraphs(...clauses, `${party}方应按月付款。`) + table(["Item", "Yuan"], ["Rent", rent]));

test("a refused Word check-in leads to what it would have overwritten, on a phone", async ({
  alice,
  bo,
  open,
}) => {
  const { id } = await must(alice.upload("Lease.docx", lease("7,200")));
  await must(bo.fetch(`/documents/${id}/content`));
  await saveAs(alice, id, lease("9,000"));
  const { page, dialog, drafts, click, button, confirm } = await open(bo, id, phone);
  await click("Check in a file");
  const file = { name: "Lease.docx", mimeType: "application/zip", buffer: lease("7,200", "乙") };
  await dialog.locator("input[type=file]").setInputFiles(file);
  await page.getByRole("link", { name: "See what it would have overwritten in version 2" }).click();

  await expect(dialog).toContainText("Alice Chen saved version 2");
  await expect(dialog.locator("del")).toHaveText(["甲", "9,000"]);
  await expect(dialog.locator("ins")).toHaveText(["乙", "7,200"]);
  await expect(dialog).toContainText("Not compared: formatting");
  await expectAccessible(page);
  await confirm("Previous difference");
  await expect(dialog.locator("[aria-current]")).toHaveText("Rent9,0007,200");
  await expect(dialog).not.toContainText("Clause 1");
  await confirm("⋯ 5 unchanged paragraphs");
  await expect(dialog).toContainText("Clause 1");

  await confirm("Show only what was saved since version 1");
  await expect(dialog.locator("ins")).toHaveText(["9,000"]);
  await confirm("Close");
  await expect(page).toHaveURL(new RegExp(`${id}$`));
  await button("Compare", drafts).click();
  await expect(dialog.locator("ins")).toHaveText(["乙", "7,200"]);
});

test("a workbook is shown as Excel formats it, and compared by its cells", async ({
  alice,
  open,
}) => {
  const styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="31"/><xf numFmtId="4"/></cellXfs>';
  const row = (name, day, sum) => [
    name,
    `<c s="1"><v>${day}</v></c>`,
    `<c s="2"><v>${sum}</v></c>`,
  ];
  const title = `<sheetData><row><c t="str"><v>&lt;b>Plan</v></c></row></sheetData>
    <mergeCells><mergeCell ref="A1:C2"/></mergeCells>`;
  const budget = (...rows) =>
    xlsx({ 预算: rows, Title: title, Old: [[1]] }, { styles, hidden: ["Old"] });
  const { id } = await must(alice.upload("Budget.xlsx", budget(row("Rent", 46027, 7200))));
  await saveAs(alice, id, budget(row("Water", 46300, 35), row("Rent", 46027, 7500)));

  const { page, dialog, content, confirm, click, button } = await open(alice, `${id}?compare=1`);
  await expect(dialog.getByRole("status")).toHaveText("2 differences");
  await expect(dialog.locator("del")).toHaveText(["7,200.00"]);
  await confirm("Close");
  await expect(content.getByRole("row").last()).toHaveText("2Rent2026年1月5日7,500.00");
  await expectAccessible(page);
  await click("Title");
  await expect(content.locator("[rowspan='2'][colspan='3']")).toHaveText("<b>Plan");
  await expect(button("Old")).toBeHidden();
  await click("Show them");
  await expect(button("Old")).toBeVisible();
});

test("slides show their text, and a PDF says what of it is not compared @long", async ({
  alice,
  open,
}) => {
  const slides = await must(
    alice.upload("Plan.pptx", pptx([shape("Plan", "title"), shape("谢谢")])),
  );
  const { page, content, dialog } = await open(alice, slides.id);
  await expect(content.getByRole("group", { name: /^Slide/ })).toHaveText([
    "Slide 1Plan",
    "Slide 2谢谢",
  ]);

  const { id } = await must(alice.upload("Lease.pdf", pdf("")));
  await saveAs(alice, id, pdf("The rent is 7,200."));
  await saveAs(alice, id, pdf("The rent is 9,000.", ""));
  await page.goto(`/documents/${id}?compare=1&with=3`);
  await expect(dialog).toContainText("Version 1 cannot be comparedIt is a scan");
  await dialog.getByLabel("From").selectOption("2");
  await expect(dialog.locator("ins")).toHaveText(["9,000"]);
  await expect(dialog).toContainText("Version 3 has a page with no text");
  await page.goto(`/documents/${id}?compare=9`);
  await expect(dialog.getByRole("alert")).toBeVisible();
});
