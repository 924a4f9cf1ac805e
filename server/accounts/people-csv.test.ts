import { expect, test } from "vitest";
import { readPeopleCsv } from "./people-csv.ts";

const people = [
  { username: "zhangwei", name: "张伟", department: null, phone: "010-8012" },
  { username: "achen", name: "Chen, Alice", department: "R&D; Labs", phone: null },
];
const HEADINGS = "username,full name,department,phone";
const ROWS = 'zhangwei,张伟,,010-8012\nachen,"Chen, Alice",R&D; Labs,';

test.each(
  Object.entries({
    plainly: `${HEADINGS}\n${ROWS}`,
    "with a mark, CRLF and blank rows": `\uFEFF${HEADINGS}\n${ROWS}\n,,,\n\n`.replace(
      /\n/g,
      "\r\n",
    ),
    "with semicolons":
      'sep=;\nName;Full Name;Dept.;Tel\nzhangwei;张伟;;010-8012\nachen;Chen, Alice;"R&D; Labs";',
    "with tabs":
      "\t帳號\t姓名\t部門\t電話\n\tzhangwei\t张伟\t\t010-8012\n\tachen\tChen, Alice\tR&D; Labs\t",
    "below a title, in Chinese": `通讯录,,,\n\n用户名*,姓 名,所属部门,电话（选填）\n${ROWS}`,
    "pasted together": `${HEADINGS}\n${ROWS.replace("\n", `\n${HEADINGS}\n`)}`,
    "in another order, padded":
      'Phone,Department,Name,Login\n="010-8012",, 张伟 ,ZhangWei\u00A0\n,"R&D;\nLabs", "Chen, Alice",achen',
  }),
)("a list reads the same when saved %s", (_, csv) => {
  const read = readPeopleCsv(csv);
  expect(read.people).toEqual(people.map((person) => ({ ...person, row: expect.any(Number) })));
  expect(read.ignoredColumns).toEqual([]);
});

test.each([
  [",李娜,,", "no_username"],
  ["li na,李娜,,", "bad_username"],
  ["ZHANGWEI,张玮,,", "repeated_username"],
  ["lina,,,", "no_name"],
  [`lina,${"娜".repeat(201)},,`, "bad_text"],
  ["lina,李?,,", "lost_characters"],
  ["lina,李娜,,1.38E+10", "lost_digits"],
  ["lina,Li, Na,Legal,8013", "extra_cells"],
  ['lina,"李娜,,\nbo,王波,,', "open_quote"],
  ['lina,"李娜,,\nbo,王波,,\nli,李",,', "open_quote"],
])("%#: a bad row is named as a spreadsheet numbers it", (row, problem) => {
  const csv = `${HEADINGS}\n\nzhangwei,张伟,"Finance\nand Tax",\n,,,\n${row}`;
  expect(readPeopleCsv(csv).people).toMatchObject([{ problem: undefined }, { row: 5, problem }]);
});

test("headings that are unknown, repeated or missing are not passed over in silence", () => {
  expect(readPeopleCsv("username,admin\nbo,yes").ignoredColumns).toEqual(["admin"]);
  expect(readPeopleCsv("username,phone,Phone\nbo,1,2").people).toMatchObject([
    { row: 1, problem: "repeated_heading" },
  ]);
  for (const csv of ["", ROWS, "姓名,部门\n张伟,财务部"]) {
    expect(() => readPeopleCsv(csv)).toThrow("needs a row of headings");
  }
});

test("blank rows at the end are free, but nobody far below them is dropped in silence", () => {
  const csv = `${HEADINGS}\n${ROWS}\n${",,,\r\n".repeat(65_000)}`;
  expect(readPeopleCsv(csv).people).toMatchObject(people);
  expect(() => readPeopleCsv(`${csv}bo,王波,,`)).toThrow("at most 5000 people");
});
