import fc from "fast-check";
import { expect, test } from "vitest";
import { paragraphsOf } from "../../../client/protocol/reading-text.ts";
import {
  docx,
  paragraph,
  paragraphs,
  pdf,
  run,
  table,
  xlsx,
} from "../../../e2e/support/office-files.ts";
import { readFile } from "../../../server/extraction/read-file.ts";
import { align } from "./align.ts";
import { countChanges } from "./pieces.ts";
import { compareReadings } from "./readings.ts";
import { compareWords } from "./words.ts";

const signs = { deleted: "-", inserted: "+", movedFrom: "<", movedTo: ">" };
const spelt = (runs) =>
  runs
    .map(({ text, gap, change }) => (change ? `[${signs[change.type]}${gap ?? text}]` : text))
    .join("");
const linesOf = (blocks) => [...paragraphsOf(blocks)].map(({ runs }) => spelt(runs)).join(" / ");
const rowOf = ({ label, cells }) =>
  [label ?? [], ...cells().map(({ blocks }) => linesOf(blocks))].flat().join("|");

/** Each paragraph, row and name that counts as changed. */
const changesIn = (sections) =>
  sections.flatMap(({ name, pieces }) => [
    ...(name?.changed ? [spelt(name.runs)] : []),
    ...pieces.flatMap(({ changed, block, rows }) => {
      if (rows) return rows.filter((row) => row.changed).map(rowOf);
      return changed ? linesOf([block]) : [];
    }),
  ]);
const compare = async (...files) =>
  changesIn(compareReadings(...(await Promise.all(files.map((file) => readFile(file, "office"))))));

test.each([
  ["The penalty is 5% a day.", "The penalty is 50% a day.", "The penalty is [-5%][+50%] a day."],
  ["Rent: 7,200.50 yuan", "Rent: 7,500.50 yuan", "Rent: [-7,200.50][+7,500.50] yuan"],
  [
    "Paid by the old tenant now",
    "Paid by a new tenant now",
    "Paid by [-the old][+a new] tenant now",
  ],
  [
    "甲方应于30日内付款。",
    "乙方应于60日内全额付款。",
    "[-甲][+乙]方应于[-30][+60]日内[+全额]付款。",
  ],
  [
    "The goods are not returned.",
    "The court of Beijing decides.",
    "[-The goods are not returned.][+The court of Beijing decides.]",
  ],
])("%s becomes %s", (before, after, redline) => {
  expect(spelt(compareWords(before, after))).toBe(redline);
});

test("a redline holds both texts whole, and an alignment both lists", () => {
  const word = fc.constantFrom("a", "rent ", "合", "同", " ", "1,0", "𠮷", "\n", "the rent is ");
  const words = fc.array(word, { maxLength: 90, size: "max" });
  const without = (runs, type) =>
    runs.flatMap((one) => (one.change?.type === type ? [] : one.text)).join("");
  fc.assert(
    fc.property(words, words, fc.boolean(), (before, after, disjoint) => {
      const runs = compareWords(before.join(""), after.join(""));
      expect([without(runs, "inserted"), without(runs, "deleted")]).toEqual([
        before.join(""),
        after.join(""),
      ]);
      const pairs = align(
        before,
        after.map((one) => (disjoint ? `${one}!` : one)),
      );
      const places = (side) => pairs.flatMap((pair) => pair[side] ?? []);
      expect([places(0), places(1)]).toEqual([[...before.keys()], [...after.keys()]]);
    }),
  );
});

test("a long passage that changed throughout stays aligned past an insertion", () => {
  const lines = (party) => Array.from({ length: 400 }, (_, at) => `${party} ${(at * 7919) ** 2}`);
  const after = lines("B").toSpliced(100, 0, ...Array(40).fill("new"));
  const expected = [...Array(400).keys()].map((at) => [at, at < 100 ? at : at + 40]);
  expect(align(lines("A"), after).filter(([from]) => from !== undefined)).toEqual(expected);
});

test("Word files differ by paragraph, table cell, picture and footer, and a move is a move", async () => {
  const picture = '<w:p><w:r><w:drawing><a:blip r:embed="x"/></w:drawing></w:r></w:p>';
  const before = docx(
    paragraphs("Goods are not returned.", "One", "Two", "Gone") +
      table(["Item", "Price"], ["Desk", "200"], ["Lamp", "30"]),
    { footer: paragraph("Draft of May") },
  );
  const after = docx(
    paragraphs("One", "", "Two") +
      table(["Item", "Price"], ["Chair", "80"], ["Desk", "250"], ["Lamp", "30"]) +
      paragraph("Goods are not returned.") +
      picture,
    { footer: paragraph("Draft of June") },
  );
  expect(await compare(before, after)).toEqual([
    "[<Goods are not returned.]",
    "[-Gone]",
    "[+Chair]|[+80]",
    "Desk|[-200][+250]",
    "[>Goods are not returned.]",
    "[+picture]",
    "Draft of [-May][+June]",
  ]);
});

test("tracked changes count as accepted, and runs and formatting do not count", async () => {
  const tracked = `<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>${run("Pay ")}<w:del>${run("5%")}</w:del></w:p>
    <w:p><w:ins><w:r><w:rPr><w:b/></w:rPr><w:t>50%</w:t></w:r></w:ins></w:p>`;
  expect(await compare(docx(paragraph("Pay 50%")), docx(tracked))).toEqual([]);
  expect(await compare(docx(paragraph("Pay 5%")), docx(tracked))).toEqual(["Pay [-5%][+50%]"]);
});

test("a new clause is one change, though it renumbers the rest; a new number alone is one too", () => {
  const file = (first, ...texts) => ({
    ...{ kind: "word", notes: [], margins: [], comments: [] },
    body: texts.map((text, at) => ({
      type: "paragraph",
      label: `${first + at}.`,
      runs: [{ text }],
    })),
  });
  expect(
    countChanges(compareReadings(file(1, "Rent", "Term"), file(1, "Parties", "Rent", "Term"))),
  ).toBe(1);
  expect(changesIn(compareReadings(file(1, "Rent"), file(12, "Rent")))).toEqual([
    "[-1.][+12.] Rent",
  ]);
});

const formula = (text, value) => `<c><f>${text}</f><v>${value}</v></c>`;

test("an inserted row moves the cells and formulas below it without changing them", async () => {
  const sheet = (...goods) => [
    ["Item", "Price", "Twice"],
    ...goods.map(([name, price], at) => [name, price, formula(`B${at + 2}*2`, price * 2)]),
  ];
  const before = xlsx({
    Costs: sheet(["Desk", 200], ["Lamp", 30], ["Shelf", 5]),
    Sum: [[formula("Costs!B3", 30)]],
  });
  const after = xlsx({
    Costs: sheet(["Chair", 80], ["Desk", 250], ["Lamp", 30]),
    Sum: [[formula("Costs!B4", 30)]],
  });
  expect(await compare(before, after)).toEqual([
    "2|[+Chair]|[+80]|[+160] / [+=B2*2]",
    "3|Desk|[-200][+250]|[-400][+500]",
    "4|[-Shelf]|[-5]|[-10] / [-=B4*2]",
  ]);
});

test("sheets differ by columns, names, and what lies behind an equal text", async () => {
  const styles = '<cellXfs><xf numFmtId="1"/></cellXfs>';
  const before = xlsx(
    {
      A: [
        ["Item", "Price"],
        ["Desk", 200],
      ],
      Old: [["same"], [formula("1+1", 2), 7.2]],
    },
    { styles },
  );
  const after = xlsx(
    {
      A: [
        ["Item", "Room", "Price"],
        ["Desk", "", 200],
      ],
      New: [["same"], [2, 7.4]],
    },
    { styles },
  );
  expect(await compare(before, after)).toEqual([
    "1|Item|[+Room]|Price",
    "[-Old][+New]",
    "2|2 / [-=1+1]|7 / [-7.2][+7.4]",
  ]);
});

test("PDFs differ by their words, wherever lines and pages break", () => {
  const lease = (...texts) => ({
    kind: "pdf",
    pages: texts.map((text, at) => `Lease\n${text}\nPage ${at + 1} of ${texts.length}`),
  });
  const before = lease("第一条\n本合同自签字之\n日起生效。", "第二条\nThe rent is 7,200.");
  const after = lease("第一条\n本合同自", "签字之日起生效。\n第二条", "The rent\nis 7,500.");
  expect(changesIn(compareReadings(before, after))).toEqual(["The rent\nis [-7,200][+7,500]."]);
});

test("a line that every page of a PDF repeats is missed when one page loses it", () => {
  const slips = (...ends) => ({
    kind: "pdf",
    pages: ends.map((end, at) => `Slip of ${"ABCD"[at]}\n${end}`),
  });
  const paid = slips("Paid", "Paid", "Paid");
  expect(changesIn(compareReadings(paid, slips("Paid", "", "Paid")))).toEqual(["Paid (×[-3][+2])"]);
  expect(changesIn(compareReadings(paid, slips("Paid", "Paid", "Paid", "Paid")))).toEqual([
    "[+Slip of D]",
  ]);
});

test("a box that is ticked in a PDF's form is a difference", async () => {
  const form = (state) => {
    const box = `<< /Subtype /Widget /FT /Btn /T (agreed) /Rect [0 0 9 9] /V /${state} /AS /${state}
      /AP << /N << /Yes 5 0 R /Off 5 0 R >> >> >>`;
    const page = pdf("I agree").toString("latin1");
    return Buffer.from(page.replace("/MediaBox", `/Annots [${box}] /MediaBox`), "latin1");
  };
  expect(await compare(form("Off"), form("Yes"))).toEqual(["[-☐][+☒]"]);
});

test("the last digit of a long number counts, though the cell does not show it", async () => {
  const account = (number) => xlsx({ A: [[number]] });
  expect(await compare(account(622202123456781), account(622202123456782))).toEqual([
    "1|6.22202E+14 / [-622202123456781][+622202123456782]",
  ]);
});
