import { ActionIcon, Menu, Paper, Stack, Table, VisuallyHidden } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import type { Key, ReactNode } from "react";
import type { Paging } from "../api/queries.ts";
import classes from "./DataTable.module.css";
import { Pager } from "./Pager.tsx";
import { Loaded } from "./states.tsx";
import { t } from "./strings.ts";

export interface Column<Row> {
  label: string;
  cell: (row: Row) => ReactNode;
  width?: number | string;
}

interface Props<Row> {
  label: string;
  /** Gives the loading, error and offline states. */
  query: UseQueryResult;
  rows: Row[] | undefined;
  keyOf: (row: Row) => Key;
  /** At phone width each row is a card, headed by its first column. */
  columns: Column<Row>[];
  actions?: (row: Row) => ReactNode;
  empty: ReactNode;
  paging?: Paging;
}

export function DataTable<Row>(props: Props<Row>) {
  const { label, query, rows = [], keyOf, columns, actions, empty, paging } = props;
  const table = (
    <Table aria-label={label} className={classes.table} highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ label, width }) => (
            <Table.Th key={label} w={width}>
              {label}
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
          <Table.Tr key={keyOf(row)}>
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
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={30} aria-label={t("moreFor", { name })}>
          <IconDots size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown maw="calc(100vw - 2rem)">{children}</Menu.Dropdown>
    </Menu>
  );
}
