import "../document/document.css";
import { Anchor, Button, Group, Text } from "@mantine/core";
import { useState } from "react";
import { Link } from "react-router";
import { notifyFailure } from "../api/notify.ts";
import { documentPath } from "../api/urls.ts";
import { CompareDialog } from "../document/compare/CompareDialog.tsx";
import { isComparable, isEditable } from "../document/kinds.ts";
import { formatSize } from "../language/format.ts";
import { FileIcon } from "../parts/FileIcon.tsx";
import { Time } from "../parts/Time.tsx";
import { DiscardDialog, type DraftDialogProps, SaveDialog } from "./dialogs.tsx";
import { isMerge } from "./draft-ids.ts";
import { MergeDialog } from "./MergeDialog.tsx";
import { downloadDraft, type KeptDraft } from "./store.ts";
import { t } from "./strings.ts";

const CompareDraftDialog = ({ draft, onClose }: DraftDialogProps) => (
  <CompareDialog document={{ id: draft.documentId, name: draft.name }} {...{ draft, onClose }} />
);

const dialogs = {
  merge: MergeDialog,
  compare: CompareDraftDialog,
  saveAsVersion: SaveDialog,
  discard: DiscardDialog,
};

/** Which dialog is open. It is kept above the list, which may be emptied or refetched meanwhile. */
export function useDraftDialog(shared: Pick<DraftDialogProps, "token" | "onEnded"> = {}) {
  const [opened, open] = useState<{ action: keyof typeof dialogs; draft: KeptDraft }>();
  const Dialog = opened && dialogs[opened.action];
  const onClose = () => open(undefined);
  const dialog = Dialog && <Dialog {...shared} draft={opened.draft} onClose={onClose} />;
  return { open, dialog };
}

interface Props {
  drafts: KeptDraft[];
  /** For a list that spans documents. */
  named?: boolean;
  open: ReturnType<typeof useDraftDialog>["open"];
}

function origin({ id, refusal, base64 }: KeptDraft) {
  if (base64 !== undefined) return t("inBrowser");
  if (isMerge(id)) return t("unsavedMerge");
  if (refusal === null) return t("autosave");
  return t(refusal === "stale_version" ? "overtaken" : "refused");
}

export function DraftList({ drafts, named, open }: Props) {
  return (
    <ul className="rows">
      {drafts.map((draft) => {
        const { id, name, baseVersion: version } = draft;
        const button = (action: keyof typeof dialogs, variant = "default") => (
          <Button size="xs" variant={variant} onClick={() => open({ action, draft })}>
            {t(action)}
          </Button>
        );
        return (
          <Group component="li" key={id} gap="xs">
            <Group wrap="nowrap" gap="sm" flex="1 1 16rem" className="wraps">
              {named && <FileIcon name={name} />}
              <div className="wraps">
                {named && (
                  <Anchor component={Link} to={documentPath(draft.documentId)} fw={500}>
                    {name}
                  </Anchor>
                )}
                <Text size="sm">{origin(draft)}</Text>
                <Text size="xs" c="dimmed">
                  <Time at={draft.updatedAt} /> · {version > 0 && `${t("basedOn", { version })} · `}
                  {formatSize(draft.size)}
                </Text>
              </div>
            </Group>
            <Group gap={6}>
              {isEditable(draft) && button("merge", "light")}
              {!isEditable(draft) && isComparable(draft) && button("compare", "light")}
              {/* A merge may have conflicts open, which only its own dialog sees. */}
              {!(isMerge(id) && isEditable(draft)) && button("saveAsVersion")}
              <Button
                size="xs"
                variant="default"
                onClick={() => void downloadDraft(draft).catch(notifyFailure)}
              >
                {t("download")}
              </Button>
              {button("discard")}
            </Group>
          </Group>
        );
      })}
    </ul>
  );
}
