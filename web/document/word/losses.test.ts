import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { docx, paragraph, run, zip } from "../../../e2e/support/office-files.ts";
import { hasUndrawn, lossesBetween } from "./losses.ts";

const note = (id) => `<w:p><w:r><w:footnoteReference w:id="${id}"/></w:r></w:p>`;
const footnotes = ["见附件一", "See the tariff"]
  .map((text, at) => `<w:footnote w:id="${at + 1}">${paragraph(text)}</w:footnote>`)
  .join("");
const drawing = (name, more = "") =>
  `<w:drawing><wp:inline><wp:docPr id="1" name="${name}" ${more}/></wp:inline></w:drawing>`;
const inRun = (inside) => `<w:p><w:r>${inside}</w:r></w:p>`;
const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
const field = (...pieces) =>
  `<w:p>${mark("begin")}${pieces.map((piece) => `<w:r><w:instrText>${piece}</w:instrText></w:r>`).join("")}
   ${mark("separate")}${run("7")}${mark("end")}</w:p>`;
const losses = (...both) =>
  Object.fromEntries(lossesBetween(...both).map(({ kind, names }) => [kind, names]));

test("other words, another order, additions and a field that is written another way lose nothing", () => {
  const things = [note(1), inRun(drawing("Seal"))];
  const base = docx(paragraph("初稿") + things.join("") + field(" MERGE", "FIELD  Rent "), {
    footnotes,
  });
  const simple = `<w:p><w:fldSimple w:instr="MERGEFIELD Rent">${run("8")}</w:fldSimple></w:p>`;
  const edited = docx(simple + things.reverse().join("") + note(2), { footnotes });
  expect(losses(base, edited)).toEqual({});
});

test("each thing that has gone is named, though as many others have come", () => {
  const control = `<w:sdt><w:sdtPr><w:alias w:val="甲方"/></w:sdtPr><w:sdtContent/></w:sdt>`;
  const base = docx(
    note(1) + inRun(drawing("Picture 1", 'descr="公章"')) + control + "<w:p><m:oMath/></w:p>",
    { footnotes, footer: field("PAGE") + field("PAGE"), parts: { "media/seal.png": "x" } },
  );
  const edited = docx(note(2) + inRun(drawing("Picture 2")) + field("DATE"), {
    footnotes,
    footer: field("PAGE"),
  });
  expect(losses(base, edited)).toEqual({
    notes: ["见附件一"],
    drawings: ["公章"],
    fields: ["PAGE"],
    equations: [""],
    controls: ["甲方"],
    parts: ["word/media/seal.png"],
  });
});

test("a shape and its copy for older programs are one", () => {
  const shape = `<mc:AlternateContent><mc:Choice Requires="wps">${drawing("Box")}</mc:Choice>
    <mc:Fallback><w:pict/></mc:Fallback></mc:AlternateContent>`;
  expect(losses(docx(inRun(shape)), docx(""))).toEqual({ drawings: ["Box"] });
});

test("words that the editor does not draw are announced, and named if they go", () => {
  const guided = docx(
    inRun(`<w:ruby><w:rt>${run("hàn")}</w:rt><w:rubyBase>${run("汉")}</w:rubyBase></w:ruby>`),
  );
  expect(losses(guided, docx(""))).toEqual({ guides: ["汉"] });
  const others = [field("eq \\o\\ac(○,1)"), "<w:altChunk/>", field("SEQ Table")].map((body) =>
    docx(body),
  );
  expect([guided, ...others].map(hasUndrawn)).toEqual([true, true, true, false]);
});

test("a signature is lost though its part stays", () => {
  const parts = unzipSync(docx(paragraph("Signed")));
  const signed = zip({ ...parts, "_xmlsignatures/sig1.xml": "<Signature/>" });
  expect(losses(signed, signed)).toEqual({ signature: [""] });
});

test("a result that cannot be read does not pass", () => {
  for (const broken of [docx("<w:p>"), docx("").subarray(0, 100)])
    expect(losses(docx(""), broken)).toEqual({ unknown: [""] });
});
