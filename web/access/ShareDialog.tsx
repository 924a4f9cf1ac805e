import { Alert, Text } from "@mantine/core";
import { useState } from "react";
import { accessChanges } from "../../client/protocol/changes.ts";
import type { Document } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand, useResult } from "../api/queries.ts";
import { ChangedMeanwhile } from "../events/ChangedMeanwhile.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { AccessFields } from "./AccessFields.tsx";
import { byUserId, namedIn, rebase, toAccess, toSharing } from "./sharing.ts";
import { t } from "./strings.ts";

export function ShareDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name, owner, lock, workflow } = document;
  const [opened] = useState(document.access);
  const current = toSharing(document.access);
  const [form, setForm] = useState({ base: current, mine: current });
  // The form holds only what was changed in it. The rest follows the document.
  const sharing = rebase(form.base, form.mine, current);
  const seen = byUserId(document.access);
  const access = toAccess(sharing);
  const share = useCommand("documents.share", {
    showsError: true,
    onSuccess() {
      notifyDone(t("shared"));
      onClose();
    },
  });
  const holderLeftOut =
    lock !== null &&
    !workflow &&
    access.edit !== "everyone" &&
    ![owner.userId, ...access.edit].includes(lock.userId);
  const holder = useResult(
    "people.get",
    { userId: lock?.userId ?? "" },
    { enabled: holderLeftOut },
  );
  const holderLoses = holderLeftOut && holder.data?.admin === false;
  return (
    <FormDialog
      title={t("shareOf", { name })}
      action={parts("save")}
      command={share}
      onSubmit={() => share.mutate({ id, access, seen })}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {t("ownedBy", { name: owner.userName })}
      </Text>
      <AccessFields value={sharing} onChange={(mine) => setForm({ base: current, mine })} />
      <ChangedMeanwhile
        changes={accessChanges(byUserId(opened), seen)}
        people={namedIn(toSharing(opened), current)}
        command={share}
      >
        <Text size="xs" mt={4}>
          {t("followed")}
        </Text>
      </ChangedMeanwhile>
      {workflow && (
        <Alert color="blue" role="note">
          {t("stepsDecide")}
        </Alert>
      )}
      {holderLoses && (
        <Alert color="yellow">
          {t(lock.kind === "checkout" && !lock.turn ? "checkOutEnds" : "holderLoses", {
            name: lock.userName,
          })}
        </Alert>
      )}
    </FormDialog>
  );
}
