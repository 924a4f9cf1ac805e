import { NativeSelect } from "@mantine/core";
import { oneOf, useAddress } from "../../parts/address.ts";
import { fileTypes } from "../../parts/FileIcon.tsx";
import { noSearchLimits } from "../../search/address.ts";
import { firstOrders, type Sort, useSort } from "../sorting.tsx";
import { t } from "../strings.ts";
import classes from "./browse.module.css";

const daysBack = { today: 0, week: 6, month: 29, year: 364 };
const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table)[];

const filters = {
  type: { label: "type", any: "anyType", choices: keysOf(fileTypes) },
  status: { label: "status", any: "anyStatus", choices: ["locked", "free"] },
  since: { label: "saved", any: "anyTime", choices: keysOf(daysBack) },
} as const;

export const noFilters = {
  type: undefined,
  status: undefined,
  since: undefined,
  ...noSearchLimits,
};

function midnightOf(daysAgo: number) {
  const date = new Date();
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - daysAgo).toISOString();
}

/** The address's filters, as `documents.list` takes them. */
export function filtersOf(address: Record<string, string | undefined>) {
  const type = oneOf(filters.type.choices, address.type);
  const since = oneOf(filters.since.choices, address.since);
  return {
    extensions: type && fileTypes[type].extensions,
    status: oneOf(filters.status.choices, address.status),
    savedSince: since && midnightOf(daysBack[since]),
  };
}

export function Filters({ usualSort }: { usualSort: Sort }) {
  const [address, change] = useAddress();
  const { sort, order } = useSort(usualSort);
  return (
    <>
      {keysOf(filters).map((name) => {
        const { label, any, choices } = filters[name];
        return (
          <NativeSelect
            key={name}
            aria-label={t(label)}
            data={[
              { value: "", label: t(any) },
              ...choices.map((value) => ({ value, label: t(value) })),
            ]}
            data-set={address[name] ? "" : undefined}
            value={address[name] ?? ""}
            onChange={({ target }) =>
              change({ [name]: target.value, ...(name === "since" && { from: undefined }) })
            }
          />
        );
      })}
      {/* A phone shows no headings to sort by. */}
      <NativeSelect
        className={classes.narrowOnly}
        aria-label={t("sort")}
        data={keysOf(firstOrders)
          .filter((name) => name !== "due")
          .flatMap((name) => [
            { value: `${name} asc`, label: `${t(name)} ↑` },
            { value: `${name} desc`, label: `${t(name)} ↓` },
          ])}
        value={`${sort} ${order}`}
        onChange={({ target }) => {
          const [sort, order] = target.value.split(" ");
          change({ sort, order });
        }}
      />
    </>
  );
}
