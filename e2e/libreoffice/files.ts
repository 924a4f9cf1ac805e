import JSZip from "jszip";

const SCHEMAS = "http://schemas.openxmlformats.org";
const OFFICE = "application/vnd.openxmlformats-officedocument";

const relationship = (type, target) =>
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="r1"
    Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;

/** `parts` are `[path, content type, XML]`, the main one first. */
function pack(parts, zip = new JSZip()) {
  const types = parts.map(
    ([name, type]) => `<Override PartName="/${name}" ContentType="${OFFICE}.${type}+xml"/>`,
  );
  zip.file(
    "[Content_Types].xml",
    `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels"
      ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
  );
  zip.file("_rels/.rels", relationship("officeDocument", parts[0][0]));
  for (const [name, , xml] of parts) zip.file(name, xml);
  return zip.generateAsync({ type: "nodebuffer" });
}

export function docx(text) {
  const body = `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>
    <w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>`;
  return pack([["word/document.xml", "wordprocessingml.document.main", body]]);
}

export function xlsx(text) {
  const main = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  const workbook = `<workbook ${main} xmlns:r="${SCHEMAS}/officeDocument/2006/relationships">
    <sheets><sheet name="Sheet1" sheetId="1" r:id="r1"/></sheets></workbook>`;
  const sheet = `<worksheet ${main}><sheetData><row r="1">
    <c r="A1" t="inlineStr"><is><t>${text}</t></is></c></row></sheetData></worksheet>`;
  return pack(
    [
      ["xl/workbook.xml", "spreadsheetml.sheet.main", workbook],
      ["xl/sheet1.xml", "spreadsheetml.worksheet", sheet],
    ],
    new JSZip().file("xl/_rels/workbook.xml.rels", relationship("worksheet", "sheet1.xml")),
  );
}

/** The text in a downloaded .docx, or in an .xlsx as LibreOffice saves it. */
export async function textIn(response) {
  const zip = await JSZip.loadAsync(await response.arrayBuffer());
  const [part] = zip.file(/^(word\/document|xl\/sharedStrings)\.xml$/);
  return (await part.async("string")).replace(/<[^>]*>/g, "").trim();
}
