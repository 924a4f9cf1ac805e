// One file in every format, as LibreOffice writes it, must say the same.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { plainText } from "../../client/protocol/reading-text.ts";
import { readFile } from "../../server/extraction/read-file.ts";
import { countChanges } from "../../web/document/compare/pieces.ts";
import { compareReadings } from "../../web/document/compare/readings.ts";
import { docx, paragraph, paragraphs, run, table, xlsx } from "../support/office-files.ts";

const folder = mkdtempSync(path.join(tmpdir(), "doorplate-reading-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function savedAs(format, name, bytes) {
  writeFileSync(path.join(folder, name), bytes);
  const profile = `-env:UserInstallation=${pathToFileURL(folder).href}/profile`;
  const flags = [profile, "--headless", "--convert-to", format, "--outdir", "out", name];
  await promisify(execFile)("soffice", flags, { cwd: folder });
  const saved = `${path.parse(name).name}.${format.split(":")[0]}`;
  return readFile(readFileSync(path.join(folder, "out", saved)), "office");
}

const long = "甲方应于合同生效之日起三十日内向乙方支付全部款项".repeat(5);
const clause = (text) =>
  `<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`;
const lease = docx(
  clause("租金") +
    paragraphs(long, "Übergabe “HT-2026”") +
    table(["Item", "Yuan"], ["Rent", "7,200"]) +
    clause("Disputes") +
    `<w:p>${run("See")}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>`,
  {
    numbering: `<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:start w:val="11"/>
      <w:numFmt w:val="chineseCountingThousand"/><w:lvlText w:val="第%1条"/></w:lvl></w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>`,
    footnotes: `<w:footnote w:id="2">${paragraph("按月支付")}</w:footnote>`,
    header: paragraph("内部资料"),
  },
);
const words = ["租金", long, "Übergabe “HT-2026”", "7,200", "按月支付", "内部资料"];

test.each(["docx", "doc", "odt", "rtf", "pdf", "html", "xml:MS Word 2003 XML"])(
  "a lease saved as %s loses no word",
  async (format) => {
    const text = plainText(await savedAs(format, "lease.docx", lease));
    for (const word of words) expect(text).toContain(word);
    if (["docx", "pdf"].includes(format)) expect(text).toMatch(/第十二条\s*Disputes/);
  },
);

test("saving a Word file anew makes no difference to a comparison", async () => {
  const both = [await readFile(lease, "office"), await savedAs("docx", "lease.docx", lease)];
  expect(countChanges(compareReadings(...both))).toBe(0);
});

test("a PDF with a password is known as such", async () => {
  const options = {
    EncryptFile: { type: "boolean", value: "true" },
    DocumentOpenPassword: { type: "string", value: "x" },
  };
  const saved = await savedAs(
    `pdf:writer_pdf_Export:${JSON.stringify(options)}`,
    "lease.docx",
    lease,
  );
  expect(saved.cause).toBe("encrypted");
});

test("a workbook reads the same, with its formulas calculated", async () => {
  const styles = `<numFmts><numFmt numFmtId="164" formatCode="yyyy&quot;年&quot;m&quot;月&quot;"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="4"/></cellXfs>`;
  const row = ["租金", '<c s="1"><v>46027</v></c>', 7200, '<c s="2"><f>C1*12</f></c>'];
  const saved = await savedAs("xlsx", "budget.xlsx", xlsx({ 预算: [row] }, { styles }));
  expect(plainText(saved)).toBe("预算\n租金\t2026年1月\t7200\t86,400.00");
});
