import { Text } from "@mantine/core";
import type { Document } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand } from "../api/queries.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t } from "./strings.ts";

export function DeleteDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name } = document;
  const remove = useCommand("documents.delete", {
    showsError: true,
    onSuccess() {
      notifyDone(t("deleted", { name }));
      onClose();
    },
  });
  return (
    <FormDialog
      danger
      title={t("deleteOf", { name })}
      action={t("delete")}
      command={remove}
      onSubmit={() => remove.mutate({ id })}
      onClose={onClose}
    >
      <Text size="sm">{t("deleteHint")}</Text>
    </FormDialog>
  );
}
