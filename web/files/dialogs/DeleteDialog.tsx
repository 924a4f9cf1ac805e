import { Text } from "@mantine/core";
import { useState } from "react";
import { isRefusal } from "../../../client/errors.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { NoteField } from "../../parts/NoteField.tsx";
import { t as parts } from "../../parts/strings.ts";
import { idsOf, isDocument, isFolder, type Item, nameOf } from "../items.ts";
import { t as files } from "../strings.ts";
import { t } from "./strings.ts";

interface Props {
  items: Item[];
  onDone?: () => void;
  onClose: () => void;
}

const needsReason = (error: unknown) => isRefusal(error) && error.refusal.cause === "needs_reason";

export function DeleteDialog({ items, onDone, onClose }: Props) {
  const what = nameOf(items);
  const remove = useCommand("items.delete", {
    showsError: true,
    onSuccess() {
      notifyDone(t("deleted", { what }));
      onClose();
      onDone?.();
    },
  });
  // Only the server knows what is in a folder.
  const [asked, setAsked] = useState(false);
  if (!asked && needsReason(remove.error)) setAsked(true);
  const sealed = asked || items.some((item) => isDocument(item) && item.workflow?.sealed);
  const [reason, setReason] = useState("");
  return (
    <FormDialog
      danger
      title={t("deleteOf", { what })}
      action={files("delete")}
      command={remove}
      disabled={sealed && !reason.trim()}
      onSubmit={() => remove.mutate({ ...idsOf(items), reason: reason.trim() || undefined })}
      onClose={onClose}
    >
      <Text size="sm">
        {t(items.some(isFolder) ? "deleteFolderHint" : "deleteHint", { count: items.length })}
      </Text>
      {sealed && (
        <NoteField
          required
          label={parts("reason")}
          description={t("reasonHint")}
          value={reason}
          onChange={setReason}
        />
      )}
    </FormDialog>
  );
}
