import { UnstyledButton } from "@mantine/core";
import { IconArrowDown, IconArrowUp } from "@tabler/icons-react";
import { useMemo } from "react";
import { oneOf, useAddress } from "../parts/address.ts";
import type { Column } from "../parts/DataTable.tsx";
import classes from "./files.module.css";
import type { Item } from "./items.ts";

/** Each sort, with the order that it takes first. */
export const firstOrders = {
  name: "asc",
  saved: "desc",
  size: "desc",
  holder: "asc",
  changed: "desc",
  due: "asc",
} as const;
export type Sort = keyof typeof firstOrders;
type Order = "asc" | "desc";

export type ItemColumn = Column<Item> & { sort?: Sort };

function SortButton({ label, sort, order }: { label: string; sort: Sort; order?: Order }) {
  const [, change] = useAddress();
  const next = order ? (order === "asc" ? "desc" : "asc") : firstOrders[sort];
  const Arrow = order === "asc" ? IconArrowUp : IconArrowDown;
  return (
    <UnstyledButton className={classes.sort} onClick={() => change({ sort, order: next })}>
      {label}
      <Arrow size={14} aria-hidden visibility={order ? undefined : "hidden"} />
    </UnstyledButton>
  );
}

export function useSort(usual: Sort) {
  const [address] = useAddress();
  const sort = oneOf(Object.keys(firstOrders) as Sort[], address.sort) ?? usual;
  return { sort, order: oneOf(["asc", "desc"], address.order) ?? firstOrders[sort] };
}

/** The sort in the address, and the columns with headings that change it. */
export function useSorting(usual: Sort, plain: ItemColumn[]) {
  const { sort, order } = useSort(usual);
  const columns = useMemo(
    () =>
      plain.map((column): Column<Item> => {
        if (!column.sort) return column;
        const own = column.sort === sort ? order : undefined;
        return {
          ...column,
          sorted: own && (own === "asc" ? "ascending" : "descending"),
          heading: (
            <div className={classes.beside}>
              {column.heading}
              <SortButton label={column.label} sort={column.sort} order={own} />
            </div>
          ),
        };
      }),
    [plain, sort, order],
  );
  return { query: { sort, order }, columns };
}
