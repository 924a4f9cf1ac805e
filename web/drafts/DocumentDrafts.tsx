import { Paper, Title } from "@mantine/core";
import { useEffect, useEffectEvent } from "react";
import type { Editing } from "../../client/react.ts";
import type { PageText } from "../document/working/use-text.ts";
import { DraftList, useDraftDialog } from "./DraftList.tsx";
import { useDrafts } from "./store.ts";
import { t } from "./strings.ts";

/** The dialogs of a document's drafts, and the merge of the text on its page. */
export function usePageDrafts(editing: Editing, { working, overtaken }: PageText) {
  const { open, dialog } = useDraftDialog({
    token: editing.token,
    onEnded({ id }) {
      if (id === working.state.draftId) working.setAside();
      if (editing.phase === "lost" && !working.state.unsaved) void editing.stop();
    },
  });

  // From the page's own text, which is there whatever has become of its draft.
  function merge() {
    // A Word file cannot be merged, so its author is shown what they would overwrite.
    const action = typeof working.state.text === "string" ? "merge" : "compare";
    open({ action, draft: working.asDraft() });
  }

  // Whoever takes the lock means to type, and the merge is the only way there.
  const stuck = overtaken && editing.phase === "editing";
  const mergeUnlessBusy = useEffectEvent(() => dialog ?? merge());
  useEffect(() => {
    if (stuck) mergeUnlessBusy();
  }, [stuck]);

  return { open, dialog, merge };
}

interface Props {
  documentId: string;
  text: PageText;
  open: ReturnType<typeof useDraftDialog>["open"];
}

/** This person's drafts of one document, apart from the one that they are typing in. */
export function DocumentDrafts({ documentId, text, open }: Props) {
  const { writable, draftId, resuming } = text;
  const drafts = useDrafts(documentId).data?.filter(({ id }) => !writable || id !== draftId) ?? [];
  if (drafts.length === 0 || resuming) return null;
  return (
    <Paper withBorder px="md" pt="sm" pb={2} component="section" aria-label={t("yourDrafts")}>
      <Title order={2} size="h3">
        {t("yourDrafts")}
      </Title>
      <DraftList drafts={drafts} open={open} />
    </Paper>
  );
}
