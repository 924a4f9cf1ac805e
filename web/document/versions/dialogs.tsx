import { Paper, Text } from "@mantine/core";
import { useState } from "react";
import type { Document, DocumentVersion } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { formatTime } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { CompareDialog } from "../compare/CompareDialog.tsx";
import { Preview } from "../preview/Preview.tsx";
import { WideDialog } from "../WideDialog.tsx";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  editing: Editing;
  of: DocumentVersion;
  onClose: () => void;
}

const caption = ({ version, userName, at }: DocumentVersion) =>
  [t("version", { version }), userName, formatTime(at)].join(" · ");

export function ViewDialog({ document: { id, name }, of, onClose }: Props) {
  return (
    <WideDialog title={caption(of)} onClose={onClose}>
      <Paper withBorder className="pane">
        <Preview id={id} name={name} size={of.size} version={of.version} />
      </Paper>
    </WideDialog>
  );
}

/** Starts with an old version against the current one, or the current against the one before. */
export function CompareVersionDialog({ document, of: { version }, onClose }: Props) {
  const sides = version === document.version ? { to: version } : { from: version };
  return <CompareDialog document={document} {...sides} onClose={onClose} />;
}

export function RestoreDialog({ document, editing: { token }, of: { version }, onClose }: Props) {
  const { id } = document;
  // A version that is saved while this is open has not been seen, and is not to be replaced unasked.
  const [baseVersion, setBaseVersion] = useState(document.version);
  const restore = useCommand("versions.restore", {
    showsError: true,
    onSuccess(saved) {
      notifyDone(t("restored", { version, saved: saved.version }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("restoreOf", { version })}
      action={t("restore")}
      command={restore}
      onSubmit={() => {
        const onError = () => setBaseVersion(document.version);
        restore.mutate({ id, version, baseVersion, token }, { onError });
      }}
      onClose={onClose}
    >
      <Text size="sm">{t("restoreHint", { current: baseVersion })}</Text>
    </FormDialog>
  );
}
