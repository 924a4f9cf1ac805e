import { Paper } from "@mantine/core";
import type { Document } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { CheckIn } from "./CheckIn.tsx";

export function CheckInPanel({ document, editing }: { document: Document; editing: Editing }) {
  if (editing.holder !== "checkout") return null;
  return (
    <Paper withBorder p="md">
      <CheckIn document={document} />
    </Paper>
  );
}
