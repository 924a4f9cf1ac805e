import type { Block, Change, Table, TableCell } from "../../../client/protocol/reading.ts";
import { below, child, childrenOf, integer, valueAt, type Element } from "../xml.ts";

const changes: Record<string, Change["type"]> = {
  "w:ins": "inserted",
  "w:del": "deleted",
  "w:moveFrom": "movedFrom",
  "w:moveTo": "movedTo",
  "w:cellIns": "inserted",
  "w:cellDel": "deleted",
};

/** If this element is a tracked change. */
export function changeOf({ name, attributes: { author = "", date } }: Element): Change | undefined {
  const type = changes[name];
  return type && { type, author, at: date };
}

/** In the settings of a row or of a paragraph's mark. Of an insertion that was deleted, the latter. */
export const changeIn = (settings: Element | undefined) =>
  childrenOf(settings).map(changeOf).findLast(Boolean);

export function readTable(table: Element, blocksIn: (cell: Element) => Block[]): Table {
  /** By column, the cell that a merged one below it would lengthen. */
  let above = new Map<number, TableCell>();
  const rows = [...below(table, "w:tr")].map((row) => {
    const skipped = integer(valueAt(row, "w:trPr", "w:gridBefore"));
    const cells: TableCell[] = skipped ? [{ blocks: [], columns: skipped }] : [];
    const here = new Map<number, TableCell>();
    let column = skipped ?? 0;
    for (const element of below(row, "w:tc")) {
      const continues = (merge: string) => {
        const mark = child(element, "w:tcPr", merge);
        return mark && mark.attributes.val !== "restart";
      };
      const columns = integer(valueAt(element, "w:tcPr", "w:gridSpan")) ?? 1;
      const upper = continues("w:vMerge") && above.get(column);
      const left = continues("w:hMerge") && cells.at(-1);
      if (upper) {
        upper.rows = (upper.rows ?? 1) + 1;
        here.set(column, upper);
      } else if (left) left.columns = (left.columns ?? 1) + columns;
      else {
        const cell = { blocks: blocksIn(element), ...(columns > 1 && { columns }) };
        cells.push(cell);
        here.set(column, cell);
      }
      column += columns;
    }
    above = here;
    return { cells, change: changeIn(child(row, "w:trPr")) };
  });
  return { type: "table", rows };
}
