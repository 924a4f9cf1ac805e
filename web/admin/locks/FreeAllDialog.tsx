import { Text } from "@mantine/core";
import { useState } from "react";
import type { Someone } from "../../../client/protocol/index.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { NoteField } from "../../parts/NoteField.tsx";
import { t as parts } from "../../parts/strings.ts";
import { t } from "./strings.ts";

interface Props {
  person: Someone & { app?: string };
  onClose: () => void;
}

export function FreeAllDialog({ person: { userId, userName: name, app }, onClose }: Props) {
  const [reason, setReason] = useState("");
  const free = useCommand("people.free", {
    showsError: true,
    onSuccess({ broken }) {
      notifyDone(t("freed", { count: broken }));
      onClose();
    },
  });
  return (
    <FormDialog
      danger
      title={t("freeAll", { name })}
      action={t("freeAllAction")}
      command={free}
      disabled={!reason.trim()}
      onSubmit={() => free.mutate({ userId, app, reason })}
      onClose={onClose}
    >
      <Text size="sm">{app ? t("freeAllInAppHint", { app }) : t("freeAllHint")}</Text>
      <NoteField
        required
        label={parts("reason")}
        description={parts("reasonHint", { name })}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
