import { Text } from "@mantine/core";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { idsOf, isFolder, type Item, nameOf } from "../items.ts";
import { t as files } from "../strings.ts";
import { t } from "./strings.ts";

interface Props {
  items: Item[];
  onDone?: () => void;
  onClose: () => void;
}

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
  return (
    <FormDialog
      danger
      title={t("deleteOf", { what })}
      action={files("delete")}
      command={remove}
      onSubmit={() => remove.mutate(idsOf(items))}
      onClose={onClose}
    >
      <Text size="sm">
        {t(items.some(isFolder) ? "deleteFolderHint" : "deleteHint", { count: items.length })}
      </Text>
    </FormDialog>
  );
}
