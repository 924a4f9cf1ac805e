// Word files with each way that words hide in one. `shows` is what Word paints, and `hides` what it does not.
import { docx, paragraph, part, relationships, run, table } from "./office-files.ts";

const BY = 'w:id="1" w:author="Alice Chen" w:date="2026-01-05T09:00:00Z"';
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==",
  "base64",
);

const p = (...inside) => `<w:p>${inside.join("")}</w:p>`;
const r = (inside) => `<w:r>${inside}</w:r>`;
const styled = (looks, text) => r(`<w:rPr>${looks}</w:rPr><w:t>${text}</w:t>`);
const tracked = (name, inside) => `<w:${name} ${BY}>${inside}</w:${name}>`;
const deleted = (text) => tracked("del", r(`<w:delText>${text}</w:delText>`));
const control = (inside) =>
  `<w:sdt><w:sdtPr><w:alias w:val="Alias"/></w:sdtPr><w:sdtContent>${inside}</w:sdtContent></w:sdt>`;
const cell = (inside, looks = "") => `<w:tc><w:tcPr>${looks}</w:tcPr>${inside}</w:tc>`;
const grid = (rows) => `<w:tbl><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>${rows}</w:tbl><w:p/>`;
const mark = (type, inside = "") => `<w:fldChar w:fldCharType="${type}">${inside}</w:fldChar>`;
const code = (text) => `<w:instrText xml:space="preserve">${text}</w:instrText>`;
const field = (text, result, form = "") =>
  r(mark("begin", form && `<w:ffData>${form}</w:ffData>`)) +
  r(code(text)) +
  (result ? r(mark("separate")) + result : "") +
  r(mark("end"));
const clause = (list, text, level = 0) =>
  p(
    `<w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr></w:pPr>`,
    run(text),
  );
const level = (at, format, text, more = "") =>
  `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${text}"/><w:pPr><w:ind w:left="${720 * (at + 1)}" w:hanging="720"/></w:pPr></w:lvl>`;
const lists = (levels, ...overrides) =>
  `<w:abstractNum w:abstractNumId="1">${levels}</w:abstractNum>` +
  ["", ...overrides]
    .map((inside, at) => `<w:num w:numId="${at + 1}"><w:abstractNumId w:val="1"/>${inside}</w:num>`)
    .join("");
const drawing = (uri, inside) =>
  `<w:drawing><wp:inline><wp:extent cx="2400000" cy="900000"/><wp:docPr id="1" name="Drawing"/><a:graphic><a:graphicData uri="http://schemas.${uri}">${inside}</a:graphicData></a:graphic></wp:inline></w:drawing>`;
const graphic = (kind, inside) => r(drawing(`openxmlformats.org/drawingml/2006/${kind}`, inside));
const picture = (link) =>
  graphic(
    "picture",
    `<pic:pic><pic:blipFill><a:blip ${link}/></pic:blipFill><pic:spPr/></pic:pic>`,
  );
/** A picture that floats over its paragraph, this many points from the margin. */
const seal = (points) =>
  picture('r:embed="png"')
    .replaceAll("wp:inline", "wp:anchor")
    .replace(
      "<wp:extent",
      `<wp:positionH relativeFrom="column"><wp:posOffset>${points * 12_700}</wp:posOffset></wp:positionH><wp:wrapNone/>$&`,
    );
const shape = (text) =>
  drawing(
    "microsoft.com/office/word/2010/wordprocessingShape",
    `<wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr><a:prstGeom prst="rect"/></wps:spPr><wps:txbx><w:txbxContent>${paragraph(text)}</w:txbxContent></wps:txbx><wps:bodyPr/></wps:wsp>`,
  );
const oldShape = (text, name = "rect") =>
  `<v:${name} style="width:200pt;height:50pt"><v:textbox><w:txbxContent>${paragraph(text)}</w:txbxContent></v:textbox></v:${name}>`;
const math = (name, ...inside) => `<m:${name}>${inside.join("")}</m:${name}>`;
const term = (name, text) => math(name, `<m:r><m:t>${text}</m:t></m:r>`);
const note = (type, id, text) =>
  `<w:${type} w:id="${id}">${p(r(`<w:${type}Ref/>`), run(text))}</w:${type}>`;
const noted = (type, id) =>
  r(`<w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:${type}Reference w:id="${id}"/>`);
const PAGE_BREAK = r('<w:br w:type="page"/>');
const points = (kind, value) =>
  `<c:${kind}Ref><c:f>A1</c:f><c:${kind}Cache><c:ptCount val="1"/><c:pt idx="0"><c:v>${value}</c:v></c:pt></c:${kind}Cache></c:${kind}Ref>`;

const of = (body, shows, { hides = [], gaps = 0, ...parts } = {}) => ({
  file: docx(body, parts),
  shows,
  hides,
  gaps,
});

export const wordCorpus = {
  "moved clause": of(
    p(tracked("moveTo", run("Goods are not returned."))) +
      paragraph("Delivery is free.") +
      p(tracked("moveFrom", run("Goods are not returned."))),
    ["Goods are not returned.", "Delivery is free."],
  ),
  "merge field": of(
    p(run("The rent is "), `<w:fldSimple w:instr="MERGEFIELD Rent">${run("7,200")}</w:fldSimple>`),
    ["The rent is 7,200"],
  ),
  "clause numbers": of(
    clause(1, "Parties") + clause(1, "Rent") + clause(2, "Deposit") + clause(3, "Disputes"),
    ["1. Parties", "2. Rent", "3. Deposit", "12. Disputes"],
    {
      numbering: lists(
        level(0, "decimal", "%1."),
        "",
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="12"/></w:lvlOverride>',
      ),
    },
  ),
  "tracked change": of(
    p(run("The penalty is "), deleted("5%"), tracked("ins", run("50%")), run(" a day.")),
    ["The penalty is 5%", "50%", "a day."],
  ),

  "plain text and a table": of(
    paragraph("采购合同 HT-2026") + table(["品名", "数量"], ["螺栓", "1,200"]),
    ["采购合同 HT-2026", "品名", "螺栓", "1,200"],
  ),
  "Chinese clause numbers": of(
    clause(1, "总则") +
      clause(1, "目的", 1) +
      clause(1, "范围", 2) +
      clause(1, "价款") +
      clause(1, "定金", 1),
    ["第一条 总则", "1.1 目的", "① 范围", "第二条 价款", "2.1 定金"],
    {
      numbering: lists(
        level(0, "chineseCountingThousand", "第%1条") +
          level(1, "decimal", "%1.%2", "<w:isLgl/>") +
          level(2, "decimalEnclosedCircle", "%3"),
      ),
    },
  ),
  "numbers of mixed formats": of(
    clause(1, "Scope") + clause(1, "Goods", 1),
    ["I. Scope", "I(a) Goods"],
    {
      numbering: lists(level(0, "upperRoman", "%1.") + level(1, "lowerLetter", "%1(%2)")),
    },
  ),
  "numbers from a style": of(
    p('<w:pPr><w:pStyle w:val="Clause"/></w:pPr>', run("Term")).repeat(2),
    ["Article 1 Term", "Article 2 Term"],
    {
      numbering: lists(level(0, "decimal", "Article %1", '<w:pStyle w:val="Clause"/>')),
      styles:
        '<w:style w:type="paragraph" w:styleId="Clause"><w:name w:val="Clause"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>',
    },
  ),
  "changes in a link": of(
    p(
      `<w:hyperlink w:anchor="a">${run("See clause ")}${deleted("seven")}${tracked("ins", run("nine"))}</w:hyperlink>`,
    ),
    ["See clause", "seven", "nine"],
  ),
  "deleted row": of(
    grid(
      `<w:tr><w:trPr><w:del ${BY}/></w:trPr>${cell(p(deleted("Freight 300")))}</w:tr><w:tr>${cell(paragraph("Total 900"))}</w:tr>`,
    ),
    ["Freight 300", "Total 900"],
  ),
  "controls around text and paragraphs": of(
    control(p(run("Buyer: "), control(run("Acme")))),
    ["Buyer: Acme"],
    { hides: ["Alias"] },
  ),
  "controls around rows and cells": of(
    grid(
      control(`<w:tr>${cell(paragraph("Repeated row"))}</w:tr>`) +
        `<w:tr>${control(cell(paragraph("Bound cell")))}</w:tr><w:tr>${cell(control(paragraph("Chosen date")))}</w:tr>`,
    ),
    ["Repeated row", "Bound cell", "Chosen date"],
  ),
  "custom XML and smart tags": of(
    `<w:customXml w:element="a">${p(`<w:customXml w:element="b">${run("Due on ")}</w:customXml><w:smartTag w:element="c">${control(run("1 May"))}</w:smartTag>`)}</w:customXml>`,
    ["Due on 1 May"],
  ),
  "text with a direction": of(
    p(
      run("Account "),
      `<w:dir w:val="ltr">${run("6222")}</w:dir><w:bdo w:val="ltr">${run("0417")}</w:bdo>`,
    ),
    ["Account 62220417"],
  ),
  "nested fields": of(
    p(
      run("Dear "),
      r(mark("begin")),
      r(code("IF ")),
      field("MERGEFIELD Sex", run("inner")),
      r(code(' = "F" "Madam" "Sir"')),
      r(mark("separate")),
      run("Madam"),
      r(mark("end")),
    ),
    ["Dear Madam"],
    { hides: ["inner", "MERGEFIELD"] },
  ),
  "a field in one run": of(
    p(
      r(
        `<w:t>Total:</w:t>${mark("begin")}${code("=SUM(ABOVE)")}${mark("separate")}<w:t>8,400</w:t>${mark("end")}`,
      ),
    ),
    ["Total:8,400"],
  ),
  "form fields": of(
    p(
      field("FORMCHECKBOX", "", '<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'),
      run("Agreed"),
      field("FORMCHECKBOX", "", '<w:checkBox><w:default w:val="0"/></w:checkBox>'),
      run("Refused"),
    ) +
      p(
        run("Pay by "),
        field(
          "FORMDROPDOWN",
          "",
          '<w:ddList><w:result w:val="1"/><w:listEntry w:val="cash"/><w:listEntry w:val="transfer"/></w:ddList>',
        ),
      ) +
      p(run("Name: "), field("FORMTEXT", run("张伟"), "<w:textInput/>")),
    ["☒Agreed", "☐Refused", "Pay by transfer", "Name: 张伟"],
    { hides: ["cash"] },
  ),
  "fields with no result": of(
    p(field("MACROBUTTON NoMacro Sign here")) + p(field("eq \\o\\ac(○,密)")),
    ["Sign here", "密"],
  ),
  symbols: of(
    p(
      r('<w:sym w:font="Wingdings 2" w:char="0052"/>'),
      run("同意"),
      styled('<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>', "\uf0a8"),
      run("不同意"),
    ),
    ["☑同意", "☐不同意"],
  ),
  "hyphens that do not break": of(p(run("Within 10"), r("<w:noBreakHyphen/>"), run("15 days")), [
    "Within 10-15 days",
  ]),
  "pinyin guide": of(
    p(
      r(
        `<w:ruby><w:rubyPr/><w:rt>${run("qiú")}</w:rt><w:rubyBase>${run("仇")}</w:rubyBase></w:ruby>`,
      ),
      run("经理"),
    ),
    ["仇", "qiú", "经理"],
  ),
  "hidden text": of(
    p(run("Price 90"), styled("<w:vanish/>", "floor 70")) +
      p(styled('<w:rStyle w:val="Secret"/><w:vanish w:val="0"/>', "Shown again")),
    ["Price 90", "Shown again"],
    {
      hides: ["floor 70"],
      styles:
        '<w:style w:type="character" w:styleId="Secret"><w:name w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>',
    },
  ),
  "page breaks in a paragraph": of(
    p(run("One"), PAGE_BREAK, run("Two"), PAGE_BREAK, run("Three")),
    ["One", "Two", "Three"],
  ),
  footnotes: of(
    p(run("Rent"), noted("footnote", 2), PAGE_BREAK) +
      p(run("Deposit"), noted("footnote", 3), run(" Law"), noted("endnote", 2)),
    ["Rent1", "Deposit2", "Lawi", "Before tax", "Refundable", "As amended"],
    {
      footnotes: note("footnote", 2, "Before tax") + note("footnote", 3, "Refundable"),
      endnotes: note("endnote", 2, "As amended"),
    },
  ),
  comments: of(
    p(
      '<w:commentRangeStart w:id="0"/>',
      run("Thirty days"),
      '<w:commentRangeEnd w:id="0"/>',
      r('<w:commentReference w:id="0"/>'),
    ),
    ["Thirty days", "Bo Wang", "Too long for us"],
    {
      comments: `<w:comment w:id="0" w:author="Bo Wang" w:date="2026-01-05T09:00:00Z">${paragraph("Too long for us")}</w:comment>`,
    },
  ),
  "header and footer": of(paragraph("Body"), ["Confidential", "Form 7", "Body"], {
    header: p(`<w:fldSimple w:instr="DOCPROPERTY Class">${run("Confidential")}</w:fldSimple>`),
    footer: p(run("Form 7, page "), field("PAGE", run("1"))),
  }),
  "a first page of its own": of(
    p(
      '<w:pPr><w:sectPr><w:headerReference w:type="first" r:id="first"/><w:titlePg/></w:sectPr></w:pPr>',
      run("Cover"),
    ) + paragraph("Body"),
    ["Letterhead", "Cover", "Running head"],
    {
      header: paragraph("Running head"),
      links: [["first", "header", "first.xml"]],
      parts: { "first.xml": part("w:hdr", paragraph("Letterhead")) },
    },
  ),
  "text box in two forms": of(
    p(
      r(
        `<mc:AlternateContent><mc:Choice Requires="wps">${shape("Paid in full")}</mc:Choice><mc:Fallback><w:pict>${oldShape("Paid in full")}</w:pict></mc:Fallback></mc:AlternateContent>`,
      ),
    ),
    ["Paid in full"],
  ),
  "text box in the new form only": of(p(r(shape("Urgent"))), ["Urgent"]),
  "grouped and rounded shapes": of(
    p(
      r(
        `<w:pict><v:group style="width:200pt;height:100pt">${oldShape("Apply")}${oldShape("Approve", "roundrect")}<v:line from="0,0" to="9,9"/></v:group></w:pict>`,
      ),
    ),
    ["Apply", "Approve"],
    { gaps: 1 },
  ),
  watermark: of(paragraph("Body"), ["DRAFT"], {
    header: p(
      r(
        '<w:pict><v:shape type="#_x0000_t136" style="position:absolute;width:400pt;height:100pt"><v:textpath on="t" string="DRAFT"/></v:shape></w:pict>',
      ),
    ),
  }),
  equations: of(
    p(
      math(
        "oMath",
        math("sSubSup", term("e", "x"), term("sub", "17"), term("sup", "23")),
        math("borderBox", term("e", "41")),
        math("d", term("e", "59"), term("e", "61")),
        math("f", term("num", "73"), term("den", "89")),
      ),
    ),
    ["17", "23", "41", "59", "61", "73", "89"],
  ),
  chart: of(
    paragraph("Figures") + p(graphic("chart", '<c:chart r:id="chart"/>')),
    ["Figures", "Sales by area", "North", "4711"],
    {
      gaps: 1,
      links: [["chart", "chart", "chart.xml"]],
      parts: {
        "chart.xml": part(
          "c:chartSpace",
          `<c:chart><c:title><c:tx><c:rich><a:p><a:r><a:t>Sales by area</a:t></a:r></a:p></c:rich></c:tx></c:title><c:plotArea><c:barChart><c:ser><c:cat>${points("str", "North")}</c:cat><c:val>${points("num", 4711)}</c:val></c:ser></c:barChart></c:plotArea></c:chart>`,
        ),
      },
    },
  ),
  diagram: of(p(graphic("diagram", '<dgm:relIds r:dm="data"/>')), ["Board"], {
    gaps: 1,
    links: [["data", "diagramData", "data.xml"]],
    parts: {
      "data.xml": part(
        "dgm:dataModel",
        "<dgm:ptLst><dgm:pt><dgm:t><a:p><a:r><a:t>Board</a:t></a:r></a:p></dgm:t></dgm:pt></dgm:ptLst>",
      ),
    },
  }),
  "pictures that cannot be drawn": of(
    p(
      run("Seal"),
      picture('r:embed="png"'),
      picture('r:embed="emf"'),
      picture('r:link="far"'),
      graphic("picture", "<pic:pic/>"),
    ),
    ["Seal"],
    {
      gaps: 3,
      links: [
        ["png", "image", "a.png"],
        ["emf", "image", "b.emf"],
        ["far", "image", "c.png", "External"],
      ],
      parts: { "a.png": PNG, "b.emf": "Only Windows draws this." },
    },
  ),
  "an embedded workbook": of(
    p(
      run("Budget"),
      r(
        '<w:object><v:shape style="width:90pt;height:40pt"><v:imagedata r:id="emf"/></v:shape><o:OLEObject Type="Embed" ProgID="Excel.Sheet.12"/></w:object>',
      ),
    ),
    ["Budget"],
    {
      gaps: 1,
      links: [["emf", "image", "b.emf"]],
      parts: { "b.emf": "Only Windows draws this." },
    },
  ),
  seals: of(
    p('<w:pPr><w:ind w:left="5600"/></w:pPr>', run("For the buyer"), seal(280), seal(900)),
    ["For the buyer"],
    {
      links: [["png", "image", "a.png"]],
      parts: { "a.png": PNG },
    },
  ),
  "a picture in a footnote": of(p(run("Signed"), noted("footnote", 2)), ["Signed1", "Specimen"], {
    footnotes: `<w:footnote w:id="2">${p(run("Specimen"), picture('r:embed="png"'))}</w:footnote>`,
    parts: { "_rels/footnotes.xml.rels": relationships([["png", "image", "a.png"]]), "a.png": PNG },
  }),
  "an inserted web page": of(
    `${paragraph("Annex")}<w:altChunk r:id="chunk"/>`,
    ["Annex", "Prices from May"],
    {
      links: [["chunk", "aFChunk", "chunk.html"]],
      parts: { "chunk.html": "<html><body><p>Prices from May</p></body></html>" },
    },
  ),
  "a damaged theme": of(paragraph("Still here"), ["Still here"], {
    links: [["theme", "theme", "theme.xml"]],
    parts: { "theme.xml": "<a:theme" },
  }),
};

/** As the corpus's phrases are compared: without spaces, and with one kind of hyphen. */
export const squeezed = (text) => text.replace(/\s/g, "").replaceAll("\u2011", "-");

/** All the text that a page and its frames lay out, with what style sheets add, such as list numbers. */
export async function textLaidOut(page) {
  const session = await page.context().newCDPSession(page);
  const { documents, strings } = await session.send("DOMSnapshot.captureSnapshot", {
    computedStyles: [],
  });
  await session.detach();
  return squeezed(
    documents.flatMap(({ layout }) => layout.text.map((at) => strings[at] ?? "")).join(""),
  );
}
