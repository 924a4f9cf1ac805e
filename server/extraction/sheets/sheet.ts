import { dateToSerial } from "numfmt";
import { moveReferences, placeOf, type Place } from "../../../client/protocol/cell-names.ts";
import type { Sheet, SheetCell } from "../../../client/protocol/reading.ts";
import type { Package } from "../package.ts";
import { below, child, integer, isTrue, type Element } from "../xml.ts";
import { shownAs } from "./number-formats.ts";

export interface Workbook {
  pack: Package;
  strings: string[];
  formats: string[];
  from1904: boolean;
  /** Throws once there is too much. */
  count(cell: SheetCell): void;
}

const unescaped = (text: string) =>
  text
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");

/** Without the phonetic guide, which is not shown. */
export const stringOf = (item: Element | undefined) =>
  unescaped(
    [...below(item, "x:t", "x:rPh")].map(({ name, text }) => (name === "x:t" ? text : "")).join(""),
  );

const WORDS_BESIDE_TEXT = /"@|@"/;

function valueOf({ strings, formats, from1904 }: Workbook, cell: Element) {
  const { t: type, s: style } = cell.attributes;
  const stored = child(cell, "x:v")?.text ?? "";
  const format = formats[integer(style) ?? 0] ?? "General";
  const words = (text: string) => ({
    text: text && WORDS_BESIDE_TEXT.test(format) ? shownAs(format, text) : text,
  });
  if (type === "inlineStr") return words(stringOf(child(cell, "x:is")) || stored);
  if (stored === "") return { text: "" };
  if (type === "s") return words(strings[Number(stored)] ?? "");
  if (type === "b") return { text: isTrue(stored) ? "TRUE" : "FALSE" };
  if (type === "str" || type === "e") return words(unescaped(stored));
  const number = type === "d" ? dateToSerial(stored.split(/\D/, 6).map(Number)) : Number(stored);
  if (typeof number !== "number" || !Number.isFinite(number)) return { text: stored };
  return { text: shownAs(format, number, from1904 && type !== "d"), number };
}

/** A formula that was filled down is written once, and the other cells only point to it. */
class Formulas {
  readonly #shared = new Map<string | undefined, Place & { text: string }>();

  at(place: Place, formula: Element | undefined) {
    if (formula?.attributes.t !== "shared") return formula?.text || undefined;
    const { text, attributes } = formula;
    if (text) this.#shared.set(attributes.si, { ...place, text });
    const first = this.#shared.get(attributes.si);
    return (
      first &&
      moveReferences(first.text, ({ axis, at, fixed }) =>
        fixed ? at : at + place[axis] - first[axis],
      )
    );
  }
}

function mergeOf({ attributes }: Element) {
  const [first, last] = (attributes.ref ?? "").split(":").map(placeOf);
  if (!first || !last || last.row < first.row || last.column < first.column) return [];
  return { ...first, rows: last.row - first.row + 1, columns: last.column - first.column + 1 };
}

const columnsOf = ({ attributes: { min, max, width, hidden } }: Element) => ({
  first: (integer(min) ?? 1) - 1,
  last: (integer(max) ?? 1) - 1,
  width: Number(width) || undefined,
  hidden: isTrue(hidden) || undefined,
});

export function readSheet(workbook: Workbook, part: string): Omit<Sheet, "name"> {
  const { pack } = workbook;
  const rows = new Map<number, Sheet["rows"][number]>();
  const formulas = new Formulas();
  let row = -1;

  function add(row: number, cell: SheetCell, hidden?: true) {
    workbook.count(cell);
    if (!rows.has(row)) rows.set(row, { row, hidden, cells: [] });
    rows.get(row)?.cells.push(cell);
  }
  function addRow({ attributes, children }: Element) {
    row = (integer(attributes.r) ?? row + 2) - 1;
    let column = -1;
    for (const cell of children) {
      column = placeOf(cell.attributes.r)?.column ?? column + 1;
      if (cell.children.length === 0) continue;
      const formula = formulas.at({ row, column }, child(cell, "x:f"));
      const read: SheetCell = { column, ...valueOf(workbook, cell), formula };
      if (formula && !child(cell, "x:v")?.text && cell.attributes.t !== "str")
        read.uncalculated = true;
      if (read.text || formula || read.number !== undefined)
        add(row, read, isTrue(attributes.hidden) || undefined);
    }
    return true;
  }

  const root = pack.xml(part, (element) => element.name === "x:row" && addRow(element));
  for (const comment of below(pack.xmlLinked(part, "comments"), "x:comment")) {
    const [place, note] = [placeOf(comment.attributes.ref), stringOf(comment)];
    if (!place) continue;
    const cell = rows.get(place.row)?.cells.find(({ column }) => column === place.column);
    if (cell) cell.note = note;
    else add(place.row, { column: place.column, text: "", note });
  }
  for (const { cells } of rows.values()) cells.sort((a, b) => a.column - b.column);
  const drawing = pack.linked(part, "drawing");
  return {
    rows: [...rows.values()].sort((a, b) => a.row - b.row),
    merges: [...below(root, "x:mergeCell")].flatMap(mergeOf),
    columns: [...below(root, "x:col")].map(columnsOf),
    // Some programs give every sheet a drawing with nothing in it.
    drawings: (drawing && pack.bytes(drawing).includes("Anchor")) || undefined,
  };
}
