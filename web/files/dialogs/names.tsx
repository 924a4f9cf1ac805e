import { Alert, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { limits } from "../../../client/protocol/limits.ts";
import { useCommand } from "../../api/queries.ts";
import { ChangedMeanwhile } from "../../events/ChangedMeanwhile.tsx";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { isFolder, type Item } from "../items.ts";
import { t as files } from "../strings.ts";
import { t } from "./strings.ts";

const hasSlash = (name: string) => /[/\\]/.test(name);
const isUsable = (name: string) => name !== "" && !hasSlash(name);

interface FieldProps {
  value: string;
  onChange: (typed: string) => void;
  /** Left out of what is selected at first. */
  ending?: string;
}

function NameField({ value, onChange, ending = "" }: FieldProps) {
  return (
    <TextInput
      data-autofocus
      label={files("name")}
      maxLength={limits.documentNameLength}
      error={hasSlash(value) && t("noSlashes")}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      onFocus={({ target }) => target.setSelectionRange(0, value.length - ending.length)}
    />
  );
}

export function RenameDialog({ item, onClose }: { item: Item; onClose: () => void }) {
  const [before] = useState(item.name);
  // Until something is typed, the field follows the item.
  const [own, setTyped] = useState<string>();
  const typed = own ?? item.name;
  const changes = before === item.name ? [] : [{ field: "name", before, after: item.name }];
  const name = typed.trim();
  const endingOf = (name: string) =>
    isFolder(item) ? "" : (/\.[^.]+$/.exec(name)?.[0].toLowerCase() ?? "");
  const rename = useCommand(isFolder(item) ? "folders.rename" : "documents.rename", {
    showsError: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={files("rename")}
      action={files("rename")}
      command={rename}
      disabled={!isUsable(name)}
      onSubmit={
        name === item.name ? onClose : () => rename.mutate({ id: item.id, name, seen: item.name })
      }
      onClose={onClose}
    >
      <NameField value={typed} onChange={setTyped} ending={endingOf(typed)} />
      <ChangedMeanwhile changes={changes} command={rename} />
      {endingOf(name) !== endingOf(item.name) && <Alert color="yellow">{t("typeChanges")}</Alert>}
    </FormDialog>
  );
}

export function NewFolderDialog(props: { parentId: string | null; onClose: () => void }) {
  const { parentId, onClose } = props;
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const create = useCommand("folders.create", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={files("newFolder")}
      action={t("create")}
      command={create}
      disabled={!isUsable(name)}
      onSubmit={() => create.mutate({ name, parentId })}
      onClose={onClose}
    >
      <NameField value={typed} onChange={setTyped} />
      <Text size="sm" c="dimmed">
        {t(parentId ? "inherits" : "yoursAlone")}
      </Text>
    </FormDialog>
  );
}
