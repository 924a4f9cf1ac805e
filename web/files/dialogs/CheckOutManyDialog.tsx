import { Checkbox } from "@mantine/core";
import { useState } from "react";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { useTerms } from "../../document/check-out/dialogs.tsx";
import { t as checkOut } from "../../document/check-out/strings.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { downloadItems } from "../download.ts";
import { idsOf, type Item, nameOf } from "../items.ts";
import { t } from "./strings.ts";

export function CheckOutManyDialog({ items, onClose }: { items: Item[]; onClose: () => void }) {
  const what = nameOf(items);
  const terms = useTerms();
  const [withCopy, setWithCopy] = useState(true);
  const command = useCommand("items.checkOut", {
    showsError: true,
    onSuccess() {
      if (withCopy) downloadItems(items);
      notifyDone(t("checkedOut", { what }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("checkOutOf", { what })}
      action={checkOut("checkOut")}
      command={command}
      disabled={!terms.valid}
      onSubmit={() => {
        const { ttlMs, note } = terms.read();
        command.mutate({ documentIds: idsOf(items).documentIds, ttlMs, note: note || undefined });
      }}
      onClose={onClose}
    >
      {terms.fields}
      <Checkbox
        label={checkOut("withCopy")}
        checked={withCopy}
        onChange={(event) => setWithCopy(event.target.checked)}
      />
    </FormDialog>
  );
}
