import { Paper, Title } from "@mantine/core";
import type { Editing } from "../../client/react.ts";
import type { PageText } from "../document/text/use-text.ts";
import { DraftList, useDraftDialog } from "./DraftList.tsx";
import { useDrafts } from "./store.ts";
import { t } from "./strings.ts";

interface Props {
  documentId: string;
  editing: Editing;
  text: PageText;
}

/** This person's drafts of one document, apart from the one that they are typing in. */
export function DocumentDrafts({ documentId, editing, text }: Props) {
  const { working, writable, draftId, resuming } = text;
  const { open, dialog } = useDraftDialog({
    token: editing.token,
    onEnded(id) {
      if (id !== working.state.draftId) return;
      working.setAside();
      if (editing.phase === "lost") void editing.stop();
    },
  });
  const drafts = useDrafts(documentId).data?.filter(({ id }) => !writable || id !== draftId) ?? [];
  return (
    <>
      {drafts.length > 0 && !resuming && (
        <Paper withBorder px="md" pt="sm" pb={2} component="section" aria-label={t("yourDrafts")}>
          <Title order={2} size="h3">
            {t("yourDrafts")}
          </Title>
          <DraftList drafts={drafts} open={open} />
        </Paper>
      )}
      {dialog}
    </>
  );
}
