import { Alert, Checkbox, Text } from "@mantine/core";
import { useState } from "react";
import { accessChanges } from "../../client/protocol/changes.ts";
import type { Document, Folder } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand, useResult } from "../api/queries.ts";
import { ChangedMeanwhile } from "../events/ChangedMeanwhile.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { AccessFields } from "./AccessFields.tsx";
import { Losses } from "./Losses.tsx";
import { byUserId, inCommon, namedIn, rebase, toAccess, toSharing } from "./sharing.ts";
import { t } from "./strings.ts";

interface Props {
  target: { documents: Document[]; folders: Folder[] };
  onClose: () => void;
}

const idsOf = (items: { id: string }[]) => items.map(({ id }) => id);

export function ShareDialog({ target: { documents, folders }, onClose }: Props) {
  const all = [...documents, ...folders];
  const one = all.length === 1 ? all[0] : undefined;
  const items = { documentIds: idsOf(documents), folderIds: idsOf(folders) };
  const current = inCommon(all.map((item) => toSharing(item.access)));
  const allInherit = all.every((item) => item.inherits);
  const [opened] = useState(current);
  // The form holds only what was changed in it. The rest follows what is shared.
  const [form, setForm] = useState({ base: current, mine: current });
  const [chosen, setChosen] = useState<boolean>();
  const sharing = rebase(form.base, form.mine, current);
  const inherits = chosen ?? allInherit;
  const access = inherits ? null : toAccess(sharing);

  const reactions = {
    showsError: true,
    onSuccess() {
      notifyDone(t("shared"));
      onClose();
    },
  };
  const shareOne = useCommand(
    documents.length > 0 ? "documents.share" : "folders.share",
    reactions,
  );
  const shareAll = useCommand("items.share", reactions);
  const command = one ? shareOne : shareAll;
  const why = useResult(
    "access.explain",
    { documentId: documents[0]?.id, folderId: folders[0]?.id },
    { enabled: one !== undefined },
  ).data;
  const owner = why?.grants.find((grant) => grant.reasons.includes("owner"));
  const couldInherit =
    documents.every((item) => item.inherits || item.folderId !== null) &&
    folders.every((item) => item.inherits || item.parentId !== null);
  const differ =
    !one &&
    all.some(
      (item) => accessChanges(toAccess(toSharing(item.access)), toAccess(current)).length > 0,
    );

  return (
    <FormDialog
      title={one ? t("shareOf", { name: one.name }) : t("shareOfMany", { count: all.length })}
      action={parts("save")}
      command={command}
      onSubmit={() =>
        one
          ? shareOne.mutate({ id: one.id, access, seen: byUserId(one.access) })
          : shareAll.mutate({ ...items, access })
      }
      onClose={onClose}
    >
      {(owner ?? folders.length > 0) && (
        <Text size="sm" c="dimmed">
          {owner ? t("ownedBy", { name: owner.userName }) : t("reachesInside")}
        </Text>
      )}
      {couldInherit && (
        <Checkbox
          label={t("inherit")}
          description={t(inherits ? "inherits" : "hasOwn")}
          checked={inherits}
          onChange={(event) => setChosen(event.target.checked)}
        />
      )}
      {differ && !inherits && (
        <Alert color="blue" role="note">
          {t("differ")}
        </Alert>
      )}
      {(!inherits || (allInherit && !differ)) && (
        <AccessFields
          disabled={inherits}
          value={inherits ? current : sharing}
          onChange={(mine) => {
            setForm({ base: current, mine });
            setChosen(false);
          }}
        />
      )}
      <ChangedMeanwhile
        changes={accessChanges(toAccess(opened), toAccess(current))}
        people={namedIn(opened, current)}
        command={command}
      >
        <Text size="xs" mt={4}>
          {t("followed")}
        </Text>
      </ChangedMeanwhile>
      {one && documents[0]?.workflow && (
        <Alert color="blue" role="note">
          {t("stepsDecide")}
        </Alert>
      )}
      {!command.isPending && !command.isSuccess && <Losses plan={{ ...items, access }} />}
    </FormDialog>
  );
}
