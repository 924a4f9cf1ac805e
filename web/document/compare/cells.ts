import { columnName, moveReferences, type Reference } from "../../../client/protocol/cell-names.ts";
import type { Run, Sheet, SheetCell, TableCell } from "../../../client/protocol/reading.ts";
import { align, itemAt, type Pair } from "./align.ts";
import { DELETED, INSERTED, replaced, type Row, type Section } from "./pieces.ts";

type SheetRow = Sheet["rows"][number];
type Cells = Map<number | undefined, SheetCell>;

/** Programs differ in how many of a fraction's last digits they write. An account number has 15. */
const exact = ({ number }: Partial<SheetCell> = {}) =>
  number === undefined ? "" : `${Number(number.toPrecision(Number.isInteger(number) ? 15 : 14))}`;

/** Each column that holds something, with its first values. */
function columnsOf(sheet: Sheet | undefined) {
  const columns = new Map<number, string>();
  for (const { column, text } of sheet?.rows.flatMap(({ cells }) => cells) ?? []) {
    const known = columns.get(column) ?? "";
    columns.set(column, known.length < 200 ? `${known}${text}\n` : known);
  }
  return [...columns].sort(([one], [other]) => one - other);
}

function alignColumns(before: Sheet | undefined, after: Sheet | undefined): Pair[] {
  const [old, next] = [columnsOf(before), columnsOf(after)];
  if (old.length === next.length) return old.map(([column], at) => [column, next[at]?.[0]]);
  const keysOf = (columns: typeof old) => columns.map(([, values]) => values);
  return align(keysOf(old), keysOf(next)).map(([from, to]) => [
    itemAt(old, from)?.[0],
    itemAt(next, to)?.[0],
  ]);
}

/** Where a row or column went. One that holds nothing moved with the nearest before it. */
function mover(pairs: Pair[]) {
  const kept = pairs.filter((pair): pair is [number, number] => !pair.includes(undefined));
  const known = new Map(kept);
  return (at: number) => {
    if (!known.has(at)) {
      const [from, to] = kept.findLast(([from]) => from < at) ?? [0, 0];
      known.set(at, at + to - from);
    }
    return known.get(at) ?? at;
  };
}

function alignSheets(before: Sheet | undefined, after: Sheet | undefined) {
  const columns = alignColumns(before, after);
  const shared = columns.filter((pair) => !pair.includes(undefined));
  function keysOf(sheet: Sheet | undefined, side: 0 | 1) {
    const counted = new Set(shared.map((pair) => pair[side]));
    const keyOf = ({ cells }: SheetRow) =>
      cells.flatMap(({ column, text }) => (counted.has(column) ? text : [])).join("\t");
    return sheet?.rows.map(keyOf) ?? [];
  }
  const rows = align(keysOf(before, 0), keysOf(after, 1)).map(
    ([from, to]) => [itemAt(before?.rows ?? [], from), itemAt(after?.rows ?? [], to)] as const,
  );
  const moves = {
    column: mover(columns),
    row: mover(rows.map(([old, next]) => [old?.row, next?.row])),
  };
  return { before, after, columns, rows, moves };
}
type Aligned = ReturnType<typeof alignSheets>;

/** By name. Of the rest, one that shares a row with another was renamed. */
function pairSheets(before: Sheet[], after: Sheet[]) {
  const left = new Set(before.filter(({ name }) => !after.some((sheet) => sheet.name === name)));
  const rowsOf = (sheet: Sheet) =>
    sheet.rows.map(({ cells }) => cells.map(({ text }) => text).join());
  const pairs = after.map((sheet) => {
    const rows = new Set(left.size > 0 ? rowsOf(sheet) : []);
    const old =
      before.find(({ name }) => name === sheet.name) ??
      [...left].find((other) => rowsOf(other).some((row) => rows.has(row)));
    if (old) left.delete(old);
    return alignSheets(old, sheet);
  });
  return [...pairs, ...[...left].map((sheet) => alignSheets(sheet, undefined))];
}

/** The lines of one cell: what it shows, and whatever else has changed behind that. */
function compareCells(
  before: SheetCell | undefined,
  after: SheetCell | undefined,
  moved: (formula: string) => string,
) {
  const lines: Run[][] = [replaced(before?.text, after?.text)];
  const sameText = (before?.text ?? "") === (after?.text ?? "");
  if (sameText && exact(before) !== exact(after)) lines.push(replaced(exact(before), exact(after)));
  const [was, is] = [before?.formula, after?.formula];
  if (was !== is && !(was && moved(was) === is))
    lines.push(replaced(was && `=${was}`, is && `=${is}`));
  if (before?.note !== after?.note) lines.push(replaced(before?.note, after?.note));
  return { changed: !sameText || lines.length > 1, lines };
}

function sectionOf({ before, after, columns, rows }: Aligned, all: Aligned[]): Section {
  function move({ axis, at, sheet = before?.name }: Reference) {
    return all.find((one) => one.before?.name === sheet)?.moves[axis](at) ?? at;
  }
  const moved = (formula: string) => moveReferences(formula, move);
  const placesOf = (side: 0 | 1) => new Map(columns.map((pair) => [pair[side], pair]));
  const [fromOld, fromNext] = [placesOf(0), placesOf(1)];

  function rowOf([old, next]: Aligned["rows"][number]): Row {
    const cellsOf = (row?: SheetRow): Cells =>
      new Map(row?.cells.map((cell) => [cell.column, cell]));
    function compared(some: Iterable<Pair | undefined>) {
      const [was, is] = [cellsOf(old), cellsOf(next)];
      return [...some].map((pair) => compareCells(was.get(pair?.[0]), is.get(pair?.[1]), moved));
    }
    const filled = new Set([
      ...(old?.cells.map(({ column }) => fromOld.get(column)) ?? []),
      ...(next?.cells.map(({ column }) => fromNext.get(column)) ?? []),
    ]);
    // Or it would make its column as wide as itself.
    const isTitle = filled.size === 1 && filled.has(columns[0]);
    const cellOf = ({ lines }: { lines: Run[][] }): TableCell => ({
      blocks: lines.map((runs) => ({ type: "paragraph", runs })),
    });
    return {
      changed: compared(filled).some(({ changed }) => changed),
      change: !old ? INSERTED : !next ? DELETED : undefined,
      label: `${((next ?? old)?.row ?? 0) + 1}`,
      cells: () =>
        isTitle
          ? compared(filled).map((cell) => ({ ...cellOf(cell), columns: columns.length }))
          : compared(columns).map(cellOf),
    };
  }

  const head = columns.map(([from, to]) => ({
    text: columnName(to ?? from ?? 0),
    change: from === undefined ? INSERTED : to === undefined ? DELETED : undefined,
  }));
  const compared = rows.map(rowOf);
  return {
    name: { changed: before?.name !== after?.name, runs: replaced(before?.name, after?.name) },
    pieces: [{ changed: compared.some(({ changed }) => changed), head, rows: compared }],
  };
}

/** A formula that only followed its cells to their new rows has not changed. */
export function compareSheets(before: Sheet[], after: Sheet[]): Section[] {
  const all = pairSheets(before, after);
  return all.map((one) => sectionOf(one, all));
}
