import { ActionIcon, Menu, Paper, Stack, Table, VisuallyHidden } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { type Key, memo, type ReactNode, useState } from "react";
import type { Paging } from "../api/queries.ts";
import classes from "./DataTable.module.css";
import { Pager } from "./Pager.tsx";
import { type Loadable, Loaded } from "./states.tsx";
import { useHoldRows } from "./steady-rows.ts";
import { t } from "./strings.ts";

export interface Column<Row> {
  label: string;
  cell: (row: Row) => ReactNode;
  width?: number | string;
  /** In place of the label, such as a button that sorts. */
  heading?: ReactNode;
  sorted?: "ascending" | "descending";
}

export interface TableProps<Row> {
  label: string;
  /** Gives the loading, error and offline states. */
  query: Loadable;
  rows: Row[] | undefined;
  keyOf: (row: Row) => Key;
  /** Whether a row is no longer in the list, and is shown only so that nothing jumps. */
  hasLeft?: (row: Row) => boolean;
  /** At phone width each row is a card, headed by its first column. */
  columns: Column<Row>[];
  actions?: (row: Row) => ReactNode;
  empty: ReactNode;
  paging?: Paging;
  draggable?: boolean;
}

type RowProps<Row> = Pick<TableProps<Row>, "columns" | "actions" | "draggable"> & {
  id: Key;
  row: Row;
  left: boolean | undefined;
};

function PlainRow<Row>({ id, row, left, columns, actions, draggable }: RowProps<Row>) {
  return (
    <Table.Tr data-row={id} draggable={draggable} className={left ? classes.left : undefined}>
      {columns.map(({ label, cell }) => (
        <Table.Td key={label} data-label={label}>
          {cell(row)}
        </Table.Td>
      ))}
      {actions && (
        <Table.Td>
          <div className={classes.actions}>{actions(row)}</div>
        </Table.Td>
      )}
    </Table.Tr>
  );
}

/** A live list changes several times a second, a row or two at a time. */
const TableRow = memo(PlainRow) as typeof PlainRow;

export function DataTable<Row>(props: TableProps<Row>) {
  const { label, query, rows = [], keyOf, columns, actions, empty, paging, draggable } = props;
  const table = (
    <Table aria-label={label} className={classes.table} highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ label, width, heading, sorted }) => (
            <Table.Th key={label} w={width} aria-sort={sorted}>
              {heading ?? label}
            </Table.Th>
          ))}
          {actions && (
            <Table.Th w={1}>
              <VisuallyHidden>{t("actions")}</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <TableRow
            key={keyOf(row)}
            id={keyOf(row)}
            left={props.hasLeft?.(row)}
            {...{ row, columns, actions, draggable }}
          />
        ))}
      </Table.Tbody>
    </Table>
  );
  return (
    <Stack>
      <Paper withBorder className={classes.frame}>
        <Loaded query={query}>{() => (rows.length ? table : empty)}</Loaded>
      </Paper>
      {paging && <Pager paging={paging} />}
    </Stack>
  );
}

/** A row's less common actions, as `<Menu.Item>`s. */
export function RowMenu({ name, children }: { name: string; children: ReactNode }) {
  const [opened, setOpened] = useState(false);
  useHoldRows(opened);
  return (
    <Menu position="bottom-end" shadow="md" opened={opened} onChange={setOpened}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={30} aria-label={t("moreFor", { name })}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown maw="calc(100vw - 2rem)">{children}</Menu.Dropdown>
    </Menu>
  );
}
