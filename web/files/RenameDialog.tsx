import { Alert, TextInput } from "@mantine/core";
import { useState } from "react";
import type { Document } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { useCommand } from "../api/queries.ts";
import { ChangedMeanwhile } from "../events/ChangedMeanwhile.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t } from "./strings.ts";

const endingOf = (name: string) => /\.[^.]+$/.exec(name)?.[0].toLowerCase() ?? "";

export function RenameDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const [before] = useState(document.name);
  // Until something is typed, the field follows the document.
  const [own, setTyped] = useState<string>();
  const typed = own ?? document.name;
  const changes = before === document.name ? [] : [{ field: "name", before, after: document.name }];
  const name = typed.trim();
  const hasSlash = /[/\\]/.test(name);
  const rename = useCommand("documents.rename", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("rename")}
      action={t("rename")}
      command={rename}
      disabled={!name || hasSlash}
      onSubmit={
        name === document.name
          ? onClose
          : () => rename.mutate({ id: document.id, name, seen: document.name })
      }
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label={t("name")}
        maxLength={limits.documentNameLength}
        error={hasSlash && t("noSlashes")}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={({ target }) => target.setSelectionRange(0, typed.length - endingOf(typed).length)}
      />
      <ChangedMeanwhile changes={changes} command={rename} />
      {endingOf(name) !== endingOf(document.name) && (
        <Alert color="yellow">{t("typeChanges")}</Alert>
      )}
    </FormDialog>
  );
}
