import { createContext, use, useLayoutEffect, useState } from "react";
import { type Aim, useAim } from "./aim.ts";

/** Counts the menus and dialogs that a table's rows have open. */
export const RowHolds = createContext<((change: (holds: number) => number) => void) | null>(null);

/** For a row's menu or dialog, which would go with the row. Outside a steady table it does nothing. */
export function useHoldRows(open: boolean) {
  const count = use(RowHolds);
  useLayoutEffect(() => {
    if (!open || !count) return;
    count((holds) => holds + 1);
    return () => count((holds) => holds - 1);
  }, [open, count]);
}

/** Which of a row's dialogs is open, if any. */
export function useRowDialog<Which>() {
  const [open, setOpen] = useState<Which>();
  useHoldRows(open !== undefined);
  return [open, setOpen] as const;
}

interface Keyed {
  id: string;
}

function arrange<Row extends Keyed>(shown: Row[], live: Row[], aim: Aim, held: boolean): Row[] {
  const latest = new Map(live.map((row) => [row.id, row]));
  const fresh = (row: Row) => latest.get(row.id) ?? row;
  if (shown.length > 0 && (held || aim.moving)) return shown.map(fresh);

  // A row that leaves after a click has done as it was told.
  const pinned = ({ id }: Row) =>
    (id === aim.hovered || id === aim.focused) && (latest.has(id) || id !== aim.clicked);
  const pins = new Set(shown.filter(pinned).map(({ id }) => id));
  const rows = live.filter(({ id }) => !pins.has(id));
  shown.forEach((row, at) => pins.has(row.id) && rows.splice(at, 0, fresh(row)));
  return rows;
}

/**
 * The rows to show of a list that others keep changing. What a row says is always the latest known.
 * No row moves while the pointer or the keys do, or while a menu or dialog is open; after that, only
 * the row that is aimed at keeps its place. Another `page` starts afresh.
 */
export function useSteadyRows<Row extends Keyed>(page: string | undefined, live: Row[]) {
  const aim = useAim();
  const [holds, countHolds] = useState(0);
  const [shown, setShown] = useState({ page, rows: live });
  const rows = shown.page === page ? arrange(shown.rows, live, aim, holds > 0) : live;
  const same = rows.length === shown.rows.length && rows.every((row, at) => row === shown.rows[at]);
  if (shown.page !== page || !same) setShown({ page, rows });
  return {
    rows,
    /** The id of the row whose menu or dialog is open. */
    open: holds > 0 ? aim.clicked : undefined,
    /** The value for `RowHolds`, around the table. */
    countHolds,
  };
}
