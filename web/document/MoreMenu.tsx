import type { Document } from "../../client/protocol/index.ts";
import { useWatching } from "../files/useWatching.tsx";
import { RowMenu } from "../parts/DataTable.tsx";

export function MoreMenu({ document }: { document: Document }) {
  const { items, dialog } = useWatching(document);
  return (
    <>
      <RowMenu name={document.name}>{items}</RowMenu>
      {dialog}
    </>
  );
}
