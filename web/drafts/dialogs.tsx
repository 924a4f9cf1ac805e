import { Alert, Text, TextInput } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { limits } from "../../client/protocol/limits.ts";
import { notifyDone } from "../api/notify.ts";
import { refresh, useResult } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { formatTime } from "../language/format.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { discardDraft, type KeptDraft, saveDraft } from "./store.ts";
import { t } from "./strings.ts";

export interface DraftDialogProps {
  draft: KeptDraft;
  /** If this page is editing the draft's document. */
  token?: string;
  /** The draft was saved, discarded or rewritten. */
  onEnded?: (draftId: string) => void;
  onClose: () => void;
}

/** The command that makes a draft the next version, and the field for its comment. */
export function useSaveDraft({ token, onEnded, onClose }: DraftDialogProps) {
  const { userId } = useSession().person;
  const [comment, setComment] = useState("");
  const save = useMutation({
    mutationFn: ({ draft, baseVersion }: { draft: KeptDraft; baseVersion: number }) =>
      saveDraft(userId, draft, { baseVersion, token, comment: comment.trim() || undefined }),
    onSuccess({ version }, { draft }) {
      notifyDone(t("saved", { version }));
      onEnded?.(draft.id);
      onClose();
    },
    onSettled: () => void refresh(),
  });
  const commentField = (
    <TextInput
      label={t("comment")}
      maxLength={limits.noteLength}
      value={comment}
      onChange={(event) => setComment(event.target.value)}
    />
  );
  return { save, commentField };
}

export function SaveDialog(props: DraftDialogProps) {
  const { draft, onClose } = props;
  const { data: current, error } = useResult("documents.get", { id: draft.documentId });
  const { save, commentField } = useSaveDraft(props);
  return (
    <FormDialog
      title={t("saveOf", draft)}
      action={t("saveAsVersion")}
      command={{ isPending: save.isPending, error: error ?? save.error }}
      disabled={!current}
      onSubmit={() => current && save.mutate({ draft, baseVersion: current.version })}
      onClose={onClose}
    >
      {current && current.version !== draft.baseVersion && (
        <Alert color="yellow" icon={<IconAlertTriangle />}>
          {t("replaces", {
            name: current.savedBy.userName,
            version: current.version,
            time: formatTime(current.savedAt),
          })}
        </Alert>
      )}
      {commentField}
    </FormDialog>
  );
}

export function DiscardDialog({ draft, onEnded, onClose }: DraftDialogProps) {
  const { userId } = useSession().person;
  const discard = useMutation({
    mutationFn: () => discardDraft(userId, draft.id),
    onSuccess() {
      onEnded?.(draft.id);
      onClose();
    },
    onSettled: () => void refresh("drafts.list"),
  });
  return (
    <FormDialog
      danger
      title={t("discardOf", draft)}
      action={t("discard")}
      command={discard}
      onSubmit={() => discard.mutate()}
      onClose={onClose}
    >
      <Text size="sm">{t("discardHint")}</Text>
    </FormDialog>
  );
}
