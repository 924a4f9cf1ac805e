import type { Body, Document } from "../../client/protocol/index.ts";
import { useTrail } from "../api/queries.ts";
import { DataTable, type TableProps } from "../parts/DataTable.tsx";
import { RowHolds, useSteadyRows } from "../parts/steady-rows.ts";
import { useLiveDocument, useLiveDocuments } from "./useLiveDocuments.ts";

type Props = Pick<TableProps<Document>, "label" | "columns" | "actions" | "empty"> & {
  list: Body<"documents.list">;
};

/** A list of documents that follows every change, a page at a time. A screen has room for one. */
export function DocumentTable({ list, ...table }: Props) {
  const { cursor, pagingOf } = useTrail(list);
  const query = useLiveDocuments({ ...list, cursor });
  const { key, documents = [], cursor: following } = query.data ?? {};
  const { rows, open, countHolds } = useSteadyRows(key, documents);
  const listed = new Set(documents.map(({ id }) => id));
  // A dialog must go on hearing of colleagues' changes when its row has left the page.
  const followed = useLiveDocument(open && !listed.has(open) ? open : undefined);
  const paging = pagingOf({
    following: query.isCurrent ? following : null,
    empty: query.isCurrent && rows.length === 0,
  });
  return (
    <RowHolds value={countHolds}>
      <DataTable
        {...table}
        query={query}
        paging={paging}
        rows={rows.map((row) => (row.id === followed?.id ? followed : row))}
        keyOf={({ id }) => id}
        hasLeft={({ id }) => !listed.has(id)}
      />
    </RowHolds>
  );
}
