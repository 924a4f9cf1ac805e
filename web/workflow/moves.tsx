import { Alert, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import type { Workflow } from "../../client/protocol/index.ts";
import type { Holder } from "../../client/react.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand } from "../api/queries.ts";
import { formatNames } from "../events/name-of.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { NoteField } from "../parts/NoteField.tsx";
import { t } from "./strings.ts";

/** The document as it stood when the button was pressed. Nothing newer is sent on unseen. */
export interface Seen {
  id: string;
  version: number;
  workflow: Workflow;
}

interface Props {
  seen: Seen;
  onClose: () => void;
}

export function MoveDialog({
  back,
  holder,
  seen,
  onClose,
}: Props & { back: boolean; holder: Holder }) {
  const { id, version, workflow } = seen;
  const { steps, current, position } = workflow;
  const to = steps[current + (back ? -1 : 1)];
  const [comment, setComment] = useState("");
  const move = useCommand(back ? "steps.return" : "steps.submit", {
    showsError: true,
    onSuccess() {
      notifyDone(t(back ? "returned" : "submitted"));
      onClose();
    },
  });
  return (
    <FormDialog
      title={to ? t(back ? "returnTo" : "submitTo", { step: to.name }) : t("submitLast")}
      action={t(back ? "return" : "submit")}
      command={move}
      disabled={back && !comment.trim()}
      onSubmit={() => move.mutate({ id, version, position, comment: comment.trim() || undefined })}
      onClose={onClose}
    >
      <Text size="sm">
        {to
          ? t("goesTo", { version, names: formatNames(to.handlers) })
          : t("becomesFinal", { version })}
      </Text>
      {holder === "checkout" && <Alert color="yellow">{t("endsCheckOut")}</Alert>}
      {holder === "elsewhere" && <Alert color="yellow">{t("endsEditing")}</Alert>}
      <NoteField required={back} label={t("comment")} value={comment} onChange={setComment} />
    </FormDialog>
  );
}

export function ReopenDialog({ seen: { id, workflow }, onClose }: Props) {
  const [step, setStep] = useState(0);
  const [comment, setComment] = useState("");
  const reopen = useCommand("steps.reopen", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("reopen")}
      action={t("reopen")}
      command={reopen}
      onSubmit={() =>
        reopen.mutate({
          id,
          step,
          position: workflow.position,
          comment: comment.trim() || undefined,
        })
      }
      onClose={onClose}
    >
      <NativeSelect
        label={t("reopenAt")}
        data={workflow.steps.map(({ name }, index) => ({ value: String(index), label: name }))}
        value={step}
        onChange={(event) => setStep(Number(event.target.value))}
      />
      <NoteField label={t("comment")} value={comment} onChange={setComment} />
    </FormDialog>
  );
}
