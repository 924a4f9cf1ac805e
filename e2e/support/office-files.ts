// Office files from their XML, complete enough for LibreOffice to open. Text is taken as XML.
import { strFromU8, unzipSync, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const OFFICE = `${SCHEMAS}/officeDocument/2006/relationships`;
const MICROSOFT = "http://schemas.microsoft.com/office";

const namespaces = Object.entries({
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  r: OFFICE,
  m: `${SCHEMAS}/officeDocument/2006/math`,
  mc: `${SCHEMAS}/markup-compatibility/2006`,
  a: `${SCHEMAS}/drawingml/2006/main`,
  c: `${SCHEMAS}/drawingml/2006/chart`,
  dgm: `${SCHEMAS}/drawingml/2006/diagram`,
  pic: `${SCHEMAS}/drawingml/2006/picture`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  p: `${SCHEMAS}/presentationml/2006/main`,
  w14: `${MICROSOFT}/word/2010/wordml`,
  wps: `${MICROSOFT}/word/2010/wordprocessingShape`,
  v: "urn:schemas-microsoft-com:vml",
  o: "urn:schemas-microsoft-com:office:office",
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(" ");

/** A part's root element, with every usual prefix declared. */
export const part = (name, inside) => `<${name} ${namespaces}>${inside}</${name}>`;

export const zip = (parts) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(parts).map(([name, data]) => [name, Buffer.from(data)])),
      { mtime: "2026-01-01" },
    ),
  );

/** Each is `[id, type, target, mode]`. */
export const relationships = (list) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list
    .map(
      ([id, type, target, mode = "Internal"]) =>
        `<Relationship Id="${id}" Type="${OFFICE}/${type}" Target="${target}" TargetMode="${mode}"/>`,
    )
    .join("")}</Relationships>`;

/** `typed` are `[path, content type, XML]`, the main one first. */
function pack(typed, others) {
  const types = typed.map(
    ([name, type]) =>
      `<Override PartName="/${name}" ContentType="application/vnd.openxmlformats-officedocument.${type}+xml"/>`,
  );
  return zip({
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="application/xml"/>
      <Default Extension="png" ContentType="image/png"/>${types.join("")}</Types>`,
    "_rels/.rels": relationships([["main", "officeDocument", typed[0][0]]]),
    ...Object.fromEntries(typed.map(([name, , xml]) => [name, xml])),
    ...others,
  });
}

const below = (folder, parts) =>
  Object.fromEntries(Object.entries(parts).map(([name, data]) => [`${folder}/${name}`, data]));

export const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text) => `<w:p>${run(text)}</w:p>`;
export const paragraphs = (...texts) => texts.map(paragraph).join("");

/** A Word table of these rows of texts. */
export const table = (...rows) =>
  `<w:tbl><w:tblGrid>${'<w:gridCol w:w="2000"/>'.repeat(rows[0].length)}</w:tblGrid>${rows
    .map((row) => `<w:tr>${row.map((text) => `<w:tc>${paragraph(text)}</w:tc>`).join("")}</w:tr>`)
    .join("")}</w:tbl>`;

/**
 * An A4 Word file. `links` are its relationships, and `parts` the files that they name. `styles`,
 * `numbering`, `settings`, `footnotes`, `endnotes`, `comments`, `header` and `footer` are each the
 * inside of that part.
 */
export function docx(body, { links = [], parts = {}, ...named } = {}) {
  const roots = { header: "hdr", footer: "ftr" };
  const margins = Object.keys(roots)
    .filter((name) => name in named)
    .map((name) => `<w:${name}Reference w:type="default" r:id="${name}"/>`);
  const main = `<w:body>${body}<w:sectPr>${margins.join("")}<w:pgSz w:w="11906" w:h="16838"/>
    <w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440"/></w:sectPr></w:body>`;
  const more = Object.entries(named).map(([name, inside]) => [
    `word/${name}.xml`,
    `wordprocessingml.${name}`,
    part(`w:${roots[name] ?? name}`, inside),
  ]);
  const all = [...links, ...Object.keys(named).map((name) => [name, name, `${name}.xml`])];
  return pack(
    [["word/document.xml", "wordprocessingml.document.main", part("w:document", main)], ...more],
    below("word", { "_rels/document.xml.rels": relationships(all), ...parts }),
  );
}

function cell(value) {
  if (typeof value === "number") return `<c><v>${value}</v></c>`;
  if (!value) return "<c/>";
  return value.startsWith("<c") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
}

/**
 * A workbook of sheets by name. Each is the inside of its part, or rows of numbers, texts and `<c>`
 * elements. `styles` and `sharedStrings` are the inside of those parts, and `before` starts the workbook.
 */
export function xlsx(sheets, { before = "", hidden = [], ...named } = {}) {
  const root = (name, inside) =>
    `<${name} xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${OFFICE}">${inside}</${name}>`;
  const rows = (all) =>
    `<sheetData>${all.map((row, at) => `<row r="${at + 1}">${row.map(cell).join("")}</row>`).join("")}</sheetData>`;
  const list = Object.keys(sheets).map(
    (name, at) =>
      `<sheet name="${name}" sheetId="${at + 1}" r:id="sheet${at}" state="${hidden.includes(name) ? "hidden" : "visible"}"/>`,
  );
  const roots = { styles: "styleSheet", sharedStrings: "sst" };
  const inner = [
    ...Object.values(sheets).map((sheet, at) => [
      `sheet${at}`,
      "worksheet",
      root("worksheet", Array.isArray(sheet) ? rows(sheet) : sheet),
    ]),
    ...Object.entries(named).map(([name, inside]) => [name, name, root(roots[name], inside)]),
  ];
  const workbook = root("workbook", `${before}<sheets>${list.join("")}</sheets>`);
  const links = inner.map(([name, type]) => [name, type, `${name}.xml`]);
  return pack(
    [
      ["xl/workbook.xml", "spreadsheetml.sheet.main", workbook],
      ...inner.map(([name, type, xml]) => [`xl/${name}.xml`, `spreadsheetml.${type}`, xml]),
    ],
    { "xl/_rels/workbook.xml.rels": relationships(links) },
  );
}

/** A shape on a slide with a paragraph for each line. `placeholder` is such as "title". */
export const shape = (text, placeholder) =>
  `<p:sp><p:nvSpPr><p:cNvPr id="2" name=""/><p:cNvSpPr/><p:nvPr>${placeholder ? `<p:ph type="${placeholder}"/>` : ""}</p:nvPr></p:nvSpPr>
    <p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="6000000" cy="1000000"/></a:xfrm></p:spPr>
    <p:txBody><a:bodyPr/>${text.replace(/.+/g, "<a:p><a:r><a:t>$&</a:t></a:r></a:p>")}</p:txBody></p:sp>`;

/** Slides of these shapes. Their parts are named in the opposite order, as after a rearrangement. */
export function pptx(slides, { parts = {} } = {}) {
  const names = slides.map((_, at) => `slides/slide${slides.length - at}.xml`);
  const list = names.map((_, at) => `<p:sldId id="${256 + at}" r:id="slide${at}"/>`).join("");
  const main = `<p:sldIdLst>${list}</p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/>`;
  const links = names.map((name, at) => [`slide${at}`, "slide", name]).reverse();
  return pack(
    [
      ["ppt/presentation.xml", "presentationml.presentation.main", part("p:presentation", main)],
      ...slides.map((shapes, at) => [
        `ppt/${names[at]}`,
        "presentationml.slide",
        part("p:sld", `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`),
      ]),
    ],
    below("ppt", { "_rels/presentation.xml.rels": relationships(links), ...parts }),
  );
}

/** `text` is the inside of `office:text`, such as `<text:p>…</text:p>`. */
export function odt(text, parts = {}) {
  const declared = ["office", "text", "table"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return zip({
    mimetype: "application/vnd.oasis.opendocument.text",
    "content.xml": `<office:document-content ${declared.join(" ")}><office:body><office:text>${text}</office:text></office:body></office:document-content>`,
    ...parts,
  });
}

/** A page for each of these drawings. `font` are the objects from 3 on, and `trailer` joins the trailer. */
export function pdfOf(drawings, { font, trailer = "" } = {}) {
  font ??= ["<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"];
  const numberOf = (page) => 3 + font.length + 2 * page;
  const kids = drawings.map((_, page) => `${numberOf(page)} 0 R`);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Kids [${kids.join(" ")}] /Count ${kids.length} >>`,
    ...font,
    ...drawings.flatMap((drawing, page) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${numberOf(page) + 1} 0 R /Resources << /Font << /F1 3 0 R >> >> >>`,
      `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  let places = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    places += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + places + end, "latin1");
}

/** A page for each of these English texts, with their line breaks. An empty one is like a scan. */
export const pdf = (...pages) =>
  pdfOf(
    pages.map((text) => `BT /F1 10 Tf 14 TL 50 800 Td ${text.replace(/.+/g, "($&) Tj T*")} ET`),
  );

/** A PDF that says 合同 in a font that it names but does not hold, as older Chinese programs write. */
export const chinesePdf = () =>
  pdfOf(["BT /F1 48 Tf 72 720 Td <BACFCDAC> Tj ET"], {
    font: [
      "<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /GBK-EUC-H /DescendantFonts [4 0 R] >>",
      "<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor 5 0 R /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>",
      "<< /Type /FontDescriptor /FontName /STSong-Light /Flags 6 /FontBBox [0 -200 1000 900] /ItalicAngle 0 /Ascent 880 /Descent -120 >>",
    ],
  });

/** The text in a downloaded .docx, or in an .xlsx as LibreOffice saves it. */
export async function textIn(response) {
  const parts = unzipSync(new Uint8Array(await response.arrayBuffer()));
  const xml = strFromU8(parts["word/document.xml"] ?? parts["xl/sharedStrings.xml"]);
  return xml.replace(/<[^>]*>/g, "").trim();
}
