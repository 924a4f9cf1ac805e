import { Alert, Text, TextInput } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { markOf } from "../../client/protocol/text-file.ts";
import type { TextEncoding } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { notifyDone } from "../api/notify.ts";
import { refresh, useResult } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { fetchVersion } from "../document/content.ts";
import { isEditable, kindOf, wordEditLimit } from "../document/kinds.ts";
import { lossesBetween, UNKNOWN_LOSSES } from "../document/word/losses.ts";
import { LossList } from "../document/word/LossesDialog.tsx";
import { formatTime } from "../language/format.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { wasMergedInto } from "./draft-ids.ts";
import { discardDraft, draftBytes, type KeptDraft, saveDraft } from "./store.ts";
import { t } from "./strings.ts";

export interface DraftDialogProps {
  draft: KeptDraft;
  /** If this page is editing the draft's document. */
  token?: string;
  /** The draft was saved, merged or discarded. */
  onEnded?: (draft: KeptDraft) => void;
  onClose: () => void;
}

interface Saving {
  /** The dialog's own draft, or a merge that was made from it. */
  draft: KeptDraft;
  baseVersion: number;
  encoding?: TextEncoding;
}

export const useDocumentOf = ({ documentId: id }: KeptDraft) =>
  useResult("documents.get", { id }, { gcTime: 0 });

/** The command that makes a draft the next version, and the field for its comment, or why there is none. */
export function useSaveDraft({ draft: original, token, onEnded, onClose }: DraftDialogProps) {
  const { userId } = useSession().person;
  const [comment, setComment] = useState("");
  const save = useMutation({
    async mutationFn({ draft, ...how }: Saving) {
      const saved = await saveDraft(userId, draft, {
        ...how,
        token,
        comment: comment.trim() || undefined,
      });
      onEnded?.(original);
      // If its tab has typed on since, it stays.
      if (draft !== original && !wasMergedInto(draft.id, original))
        await discardDraft(userId, original).catch(() => undefined);
      return saved;
    },
    onSuccess({ version }) {
      notifyDone(t("saved", { version }));
      onClose();
    },
    onSettled: () => void refresh(),
  });
  const barred = useDocumentOf(original).data?.may.edit === false;
  const fields = barred ? (
    <Alert color="yellow">{t("mayNotSave")}</Alert>
  ) : (
    <TextInput
      label={t("comment")}
      maxLength={limits.noteLength}
      value={comment}
      onChange={(event) => setComment(event.target.value)}
    />
  );
  return { save, fields, barred };
}

/** A draft from the page's Word editor must not get round the question that Save asks. */
function useLosses(draft: KeptDraft) {
  const { documentId, baseVersion, name, size } = draft;
  return useQuery({
    queryKey: ["losses", draft.id, draft.updatedAt],
    queryFn: () =>
      Promise.all([fetchVersion(documentId, baseVersion), draftBytes(draft)]).then(
        (both) => lossesBetween(...both),
        () => UNKNOWN_LOSSES,
      ),
    // Pasted pictures may take a draft past the size at which editing began.
    enabled: kindOf(name) === "docx" && baseVersion > 0 && size <= 2 * wordEditLimit,
    gcTime: 0,
  });
}

export function SaveDialog(props: DraftDialogProps) {
  const { draft, onClose } = props;
  const { data: current, error } = useDocumentOf(draft);
  const { save, fields, barred } = useSaveDraft(props);
  // Text with a character that its file could not hold is kept as UTF-8 with a mark.
  const isText = current !== undefined && isEditable(draft) && isEditable(current);
  const { data: converts } = useQuery({
    queryKey: ["converts", draft.id, current?.version],
    async queryFn() {
      const both = [draftBytes(draft), fetchVersion(draft.documentId, current?.version ?? 0)];
      const [mine, theirs] = (await Promise.all(both)).map(markOf);
      return mine === "UTF-8" && theirs !== "UTF-8";
    },
    enabled: isText,
    gcTime: 0,
  });
  const losses = useLosses(draft);
  return (
    <FormDialog
      title={t("saveOf", draft)}
      action={t("saveAsVersion")}
      command={{ isPending: save.isPending, error: error ?? save.error }}
      disabled={!current || barred || losses.isLoading}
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
      {converts && <Alert color="yellow">{t("converts")}</Alert>}
      {losses.data?.[0] && (
        <Alert color="yellow">
          <LossList losses={losses.data} />
        </Alert>
      )}
      {fields}
    </FormDialog>
  );
}

export function DiscardDialog({ draft, token, onEnded, onClose }: DraftDialogProps) {
  const { userId } = useSession().person;
  const lock = useDocumentOf(draft).data?.lock;
  const editedElsewhere = lock?.userId === userId && lock.kind === "edit" && !lock.via && !token;
  const discard = useMutation({
    mutationFn: () => discardDraft(userId, draft),
    onSuccess() {
      onEnded?.(draft);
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
      {editedElsewhere && <Alert color="yellow">{t("stillTyped")}</Alert>}
    </FormDialog>
  );
}
