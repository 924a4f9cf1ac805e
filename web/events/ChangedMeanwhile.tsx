import { Alert } from "@mantine/core";
import type { ReactNode } from "react";
import type { Change, Someone } from "../../client/protocol/index.ts";
import { t } from "../parts/strings.ts";
import { Changes } from "./Changes.tsx";

interface Props {
  changes: Change[];
  people?: Someone[];
  /** The form's own write is heard of before it is answered, and is nobody else's change. */
  command: { isPending: boolean; isSuccess: boolean };
  children?: ReactNode;
}

/** For a form: what someone changed while it was open. */
export function ChangedMeanwhile({ changes, people, command, children }: Props) {
  if (changes.length === 0 || command.isPending || command.isSuccess) return null;
  return (
    <Alert color="yellow" title={t("changedMeanwhile")}>
      <Changes of={{ changes, people }} />
      {children}
    </Alert>
  );
}
