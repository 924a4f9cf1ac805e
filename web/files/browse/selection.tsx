import { Checkbox } from "@mantine/core";
import { createContext, use, useState } from "react";
import type { Item } from "../items.ts";
import { t } from "../strings.ts";

/** The chosen rows of one page. Another page starts with none. */
export function useSelection(
  page: string | undefined,
  rows: Item[],
  hasLeft: (row: Item) => boolean,
) {
  const [state, setState] = useState<{ page?: string; ids: string[]; anchor?: string }>({
    ids: [],
  });
  if (state.page !== page) setState({ page, ids: [] });
  const { ids, anchor } = state;
  const set = (ids: string[], anchor?: string) => setState({ page, ids, anchor });
  const listed = rows.filter((row) => !hasLeft(row)).map(({ id }) => id);
  return {
    /** With those that have just left the page, which an open dialog still needs. */
    items: rows.filter(({ id }) => ids.includes(id)),
    count: listed.filter((id) => ids.includes(id)).length,
    total: listed.length,
    has: (id: string) => ids.includes(id),
    only: (id: string) => set([id], id),
    toggle: (id: string) =>
      set(ids.includes(id) ? ids.filter((one) => one !== id) : [...ids, id], id),
    extendTo(id: string) {
      const from = anchor && listed.includes(anchor) ? anchor : id;
      const ends = [listed.indexOf(from), listed.indexOf(id)];
      set(listed.slice(Math.min(...ends), Math.max(...ends) + 1), from);
    },
    all: () => set(listed),
    clear: () => set([]),
  };
}

export type Selection = ReturnType<typeof useSelection>;
export const SelectionContext = createContext<Selection | null>(null);

export function SelectRow({ item: { id, name } }: { item: Item }) {
  const selection = use(SelectionContext);
  return (
    <Checkbox
      size="xs"
      radius="sm"
      aria-label={t("select", { name })}
      checked={selection?.has(id)}
      // The table redraws as a click begins, after which React would see no change in the box.
      onChange={() => undefined}
      onClick={({ shiftKey }) => (shiftKey ? selection?.extendTo(id) : selection?.toggle(id))}
    />
  );
}

export function SelectAll() {
  const selection = use(SelectionContext);
  if (!selection) return null;
  const { count, total } = selection;
  return (
    <Checkbox
      size="xs"
      radius="sm"
      aria-label={t("selectAll")}
      checked={count > 0 && count === total}
      indeterminate={count > 0 && count < total}
      onChange={count === total ? selection.clear : selection.all}
    />
  );
}
