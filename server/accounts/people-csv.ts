import { CsvError, parse } from "csv-parse/sync";
import { accountName, displayName } from "../../client/protocol/fields.ts";
import type { ImportRow } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { invalid, refuse, tooLarge } from "../refusal.ts";

export type CsvPerson = Omit<ImportRow, "outcome" | "formerName">;

/** The best first. "Name" is the username unless a better heading is, and then it is the full name. */
const HEADINGS = {
  username: `username login loginname account accountname userid 用户名 用戶名 使用者名稱 登录名 登入名稱
    账号 帐号 帳號 賬號 登录账号 登入帳號`,
  usernameAtAPinch: "name email emailaddress 邮箱 电子邮箱 電子郵件 工号 工號 員工編號 员工编号",
  name: "fullname displayname 姓名 全名 名字 员工姓名 員工姓名 name",
  department: "department dept 部门 部門 所属部门 所屬部門 科室 单位 單位",
  phone: `phone phonenumber telephone tel 电话 電話 联系电话 聯絡電話 电话号码 電話號碼 办公电话
    mobile 手机 手機 手机号 手机号码 手機號碼 extension 分机 分機`,
};
const DELIMITERS = [",", ";", "\t"];
/** Room above the headings, for a title and notes. */
const TITLE_ROWS = 20;
/** Room for a blank row after each person. Unbounded, a file of blank rows held a node for 15 s. */
const MOST_ROWS = TITLE_ROWS + 2 * limits.peoplePerImport;

interface Row {
  number: number;
  cells: string[];
  /** The rest of the file cannot be told apart from this row. */
  openQuote?: true;
}

/** Excel saves a row of bare delimiters for every row that was ever formatted. */
function withoutBlankEnd(csv: string) {
  let end = csv.length;
  for (let at = end - 1; /[\s,;]/.test(csv.charAt(at)); at--) {
    if (/[\r\n]/.test(csv.charAt(at))) end = at;
  }
  return csv.slice(0, end);
}

const isFilled = ({ cells, openQuote }: Row) => openQuote ?? cells.some((cell) => cell.trim());

function readRows(csv: string, delimiter: string, most: number) {
  const rows: Row[] = [];
  try {
    parse(csv, {
      delimiter,
      bom: true,
      record_delimiter: ["\r\n", "\n", "\r"],
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
      to: most,
      on_record(cells, { empty_lines }) {
        rows.push({ number: rows.length + empty_lines + 1, cells });
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    rows.push({ number: rows.length + Number(error.empty_lines) + 1, cells: [], openQuote: true });
  }
  return rows;
}

/** On one line, and without the ="0123" or '0123 by which an export keeps a number as text. */
const textOf = (cell = "") =>
  cell
    .replace(/[\u200B\u200E\u200F\u202A-\u202E]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^="(.*)"$|^'(?=[\d+])/, "$1");

/** "Full_Name *" and "电话（选填）" are "fullname" and "电话". */
const headingOf = (cell: string) =>
  cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, "");

function columnsOf(cells: string[]) {
  const headings = cells.map(headingOf);
  const find = (names: string, taken?: number) =>
    names
      .split(/\s+/)
      .map((name) => headings.indexOf(name))
      .find((at) => at >= 0 && at !== taken);
  const [plain, fullName] = [find("name"), find(HEADINGS.name)];
  const username =
    find(HEADINGS.username) ??
    // Beside an e-mail address and no full name, "Name" can only be the full name.
    find(HEADINGS.usernameAtAPinch, plain === fullName ? plain : undefined) ??
    plain;
  const columns = {
    username,
    name: find(HEADINGS.name, username),
    department: find(HEADINGS.department),
    phone: find(HEADINGS.phone),
  };
  const used = Object.values(columns).filter((at) => at !== undefined);
  const repeated = used.some((at) => headings.lastIndexOf(headings[at] ?? "") !== at);
  return { columns, used, repeated };
}

/** The row, and the delimiter, under which the most headings are known. */
function findHeadings(csv: string) {
  const [best] = DELIMITERS.flatMap((delimiter) =>
    readRows(csv, delimiter, TITLE_ROWS).map((row) => ({
      delimiter,
      row,
      ...columnsOf(row.cells),
    })),
  )
    .filter(({ columns }) => columns.username !== undefined)
    .sort((a, b) => b.used.length - a.used.length);
  const problem = "needs a row of headings, such as username, full name, department, phone";
  return best ?? refuse(invalid("csv", problem, "no_headings"));
}

type Headings = ReturnType<typeof findHeadings>;

function readPerson({ number, cells, openQuote }: Row, headings: Headings): CsvPerson {
  const { columns, delimiter } = headings;
  const cell = (at?: number) => (at === undefined ? "" : textOf(cells[at]));
  const typed = cell(columns.username);
  const username = accountName.safeParse(typed).data;
  const details = {
    name: cell(columns.name) || null,
    department: cell(columns.department) || null,
    phone: cell(columns.phone) || null,
  };
  const texts = Object.values(details).filter((text) => text !== null);
  // A quote that is closed only by a later row's leaves the rows between in one cell.
  const holdsRows = (text: string) => {
    const lines = text.split(/[\r\n]+/);
    return lines.slice(1).some((line) => line.split(delimiter).length >= headings.used.length);
  };
  const problems = {
    open_quote: openQuote ?? cells.some(holdsRows),
    extra_cells: cells.slice(headings.row.cells.length).some((text) => text.trim()),
    no_username: !typed,
    // Excel saves ? for a character that the file's encoding lacks, and 1.38E+10 for a long number.
    lost_characters: /[?\uFFFD]/.test(`${typed}${details.name ?? ""}${details.department ?? ""}`),
    lost_digits: [typed, details.phone ?? ""].some((text) => /^\d([.,]\d+)?E\+\d+$/i.test(text)),
    bad_username: !username,
    no_name: columns.name !== undefined && !details.name,
    bad_text: texts.some((text) => !displayName.safeParse(text).success),
  };
  const problem = (Object.keys(problems) as (keyof typeof problems)[]).find((key) => problems[key]);
  return { row: number, username: username ?? typed, ...details, problem };
}

/** Reads a list of people as a spreadsheet saves it. A row that cannot be used has a `problem`. */
export function readPeopleCsv(csv: string) {
  const headings = findHeadings(csv);
  const { number, cells } = headings.row;
  const ignoredColumns = cells
    .map((cell) => textOf(cell))
    .filter((heading, at) => heading && !headings.used.includes(at));
  if (headings.repeated) {
    const blank = { username: "", name: null, department: null, phone: null };
    const people: CsvPerson[] = [{ row: number, ...blank, problem: "repeated_heading" }];
    return { people, ignoredColumns };
  }

  const most = limits.peoplePerImport;
  const read = readRows(withoutBlankEnd(csv), headings.delimiter, MOST_ROWS + 1);
  const rows = read.filter((row) => row.number > number && isFilled(row));
  if (rows.length > most || read.length > MOST_ROWS) {
    const detail = `csv: at most ${most} people at a time, within ${MOST_ROWS} rows.`;
    refuse(tooLarge(detail, most, "too_many_people"));
  }
  const firstRowOf = new Map<string, number>();
  const people = rows
    // Lists that were pasted together repeat their headings.
    .filter((row) => row.cells.join() !== cells.join())
    .map((row): CsvPerson => {
      const person = readPerson(row, headings);
      const sameAsRow = firstRowOf.get(person.username);
      if (sameAsRow === undefined) firstRowOf.set(person.username, person.row);
      else if (!person.problem) return { ...person, problem: "repeated_username", sameAsRow };
      return person;
    });
  return { people, ignoredColumns };
}
