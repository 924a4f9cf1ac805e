import { Alert, Text } from "@mantine/core";
import { useState } from "react";
import type { Document } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand } from "../api/queries.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { AccessFields, toAccess, toSharing } from "./AccessFields.tsx";
import { t } from "./strings.ts";

export function ShareDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name, owner, lock, workflow } = document;
  const [sharing, setSharing] = useState(() => toSharing(document.access));
  const access = toAccess(sharing);
  const share = useCommand("documents.share", {
    showsError: true,
    onSuccess() {
      notifyDone(t("shared"));
      onClose();
    },
  });
  const holderLoses =
    lock &&
    !workflow &&
    access.edit !== "everyone" &&
    ![owner.userId, ...access.edit].includes(lock.userId);
  return (
    <FormDialog
      title={t("shareOf", { name })}
      action={parts("save")}
      command={share}
      onSubmit={() => share.mutate({ id, access })}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {t("ownedBy", { name: owner.userName })}
      </Text>
      <AccessFields value={sharing} onChange={setSharing} />
      {workflow && (
        <Alert color="blue" role="note">
          {t("stepsDecide")}
        </Alert>
      )}
      {holderLoses && <Alert color="yellow">{t("holderLoses", { name: lock.userName })}</Alert>}
    </FormDialog>
  );
}
