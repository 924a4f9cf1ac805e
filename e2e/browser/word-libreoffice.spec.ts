import { unzipSync } from "fflate";
import { startLibreOffice } from "../libreoffice/desktop.ts";
import { must } from "../support/caller.ts";
import { bytesOf } from "./document-page.ts";
import { expect } from "./fixtures.ts";
import { draftWordsOf, test as base } from "./word-page.ts";

const test = base.extend({
  office: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
    async ({}, use) => {
      const desktop = await startLibreOffice();
      await use(desktop);
      await desktop.kill();
    },
    { scope: "worker", timeout: 180_000 },
  ],
});
test.describe.configure({ mode: "default", timeout: 180_000 });

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const prefixes = Object.entries({
  office: "office",
  text: "text",
  table: "table",
  style: "style",
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

/** A Word file as LibreOffice writes it, from the inside of `office:text`. */
const writtenBy = (office, text) =>
  office.convert(
    "source.fodt",
    `<?xml version="1.0" encoding="UTF-8"?>
    <office:document ${prefixes.join(" ")} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
      <office:automatic-styles>
        <style:style style:name="B" style:family="text"><style:text-properties fo:font-weight="bold" style:font-weight-asian="bold"/></style:style>
        <text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>
        <style:page-layout style:name="A4"/>
      </office:automatic-styles>
      <office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A4">
        <style:header><text:p>HT-2026</text:p></style:header>
        <style:footer><text:p><text:page-number text:select-page="current">1</text:page-number></text:p></style:footer>
      </style:master-page></office:master-styles>
      <office:body><office:text>${text}</office:text></office:body>
    </office:document>`,
    "MS Word 2007 XML",
  );

const cell = (text) => `<table:table-cell><text:p>${text}</text:p></table:table-cell>`;
const contract = `<text:h text:outline-level="1">采购合同</text:h>
  <text:p>甲方：<text:span text:style-name="B">示例公司</text:span></text:p>
  <text:list text:style-name="L">
    <text:list-item><text:p>价格<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body><text:p>含税</text:p></text:note-body></text:note>另议</text:p></text:list-item>
    <text:list-item><text:p>Delivery</text:p></text:list-item>
  </text:list>
  <table:table><table:table-column table:number-columns-repeated="2"/><table:table-row>${cell("数量")}${cell("200")}</table:table-row></table:table>
  <text:p>盖章<draw:frame draw:name="Seal" text:anchor-type="as-char" svg:width="1cm" svg:height="1cm"><draw:image><office:binary-data>${PIXEL}</office:binary-data></draw:image></draw:frame></text:p>`;

test("typing and composing change a file of LibreOffice's in those places alone", async ({
  office,
  edit,
  alice,
}) => {
  const before = await writtenBy(office, contract);
  const { id } = await must(alice.upload("合同.docx", before));
  const view = await edit(alice, id);
  const { keyboard } = view.page;

  await view.goTo("采购合同", "Home");
  await view.compose("shebei", "设备");
  await view.goTo("示例公司");
  // The autosave of what came before falls in the middle of this composition.
  await keyboard.type("A");
  await view.compose("beijing", "（北京）", () =>
    expect.poll(async () => (await draftWordsOf(alice)).join()).toContain("示例公司A"),
  );
  await view.goTo("另议");
  await view.compose("quxiao", "");
  await view.compose("。", "。");
  await view.goTo("Delivery");
  await keyboard.type(" in 30 days\nWarranty <&>");
  await view.goTo("200");
  await view.compose("tai", "台");
  await view.goTo("盖章");
  await view.compose("chu", "处");
  await view.save(2);

  const after = await bytesOf(alice, id);
  const linesOf = async (file) =>
    String(await office.convert("in.docx", file, "Text"))
      .trim()
      .split(/\s*\n\s*/);
  expect(await linesOf(after)).toEqual([
    "设备采购合同",
    "甲方：示例公司A（北京）",
    "1. 价格1另议。",
    "2. Delivery in 30 days",
    "3. Warranty <&>",
    "数量",
    "200台",
    "盖章处",
  ]);
  const whole = String(await office.convert("in.docx", after, "OpenDocument Text Flat XML"));
  for (const kept of ["含税", "HT-2026", "<text:page-number", 'draw:name="Seal"', "<draw:image"])
    expect(whole).toContain(kept);
  const html = String(await office.convert("in.docx", after, "HTML (StarWriter)"));
  expect(html.match(/(?<=<b>)[^<]*/g).join("")).toContain("示例公司A（北京）");
  const [parts, former] = [after, before].map((file) => unzipSync(file));
  expect(Object.keys(parts).sort()).toEqual(Object.keys(former).sort());
  expect(parts["word/media/image1.png"]).toEqual(former["word/media/image1.png"] ?? "a picture");
});

test("its comments and its tracking keep a file out of the editor", async ({
  office,
  open,
  alice,
}) => {
  const file = await writtenBy(
    office,
    `<text:tracked-changes text:track-changes="true"/>
     <text:p>5%<office:annotation><text:p>Why?</text:p></office:annotation></text:p>`,
  );
  const view = await open(alice, `${(await must(alice.upload("合同.docx", file))).id}?edit`);
  await expect(view.banner).toContainText("what it has: comments and Track Changes turned on.");
});
