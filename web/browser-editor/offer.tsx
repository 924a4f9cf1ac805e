import { Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, use } from "react";
import type { Document } from "../../client/protocol/index.ts";
import type { Editing } from "../../client/react.ts";
import { write } from "../api/writes.ts";
import { language } from "../language/language.ts";
import { FormDialog } from "../parts/FormDialog.tsx";
import { ShowEditor } from "./BrowserEditing.tsx";
import { useBrowserEditorFor } from "./office-files.ts";
import { t } from "./strings.ts";

interface TakeOverProps {
  program: string;
  open: () => Promise<void>;
  onClose: () => void;
}

function TakeOverDialog({ program, open, onClose }: TakeOverProps) {
  const command = useMutation({ mutationFn: open });
  return (
    <FormDialog
      title={t("takeOverFrom", { program })}
      action={t("takeOver")}
      command={command}
      onSubmit={() => command.mutate()}
      onClose={onClose}
    >
      <Text size="sm">{t("takeOverHint", { program })}</Text>
    </FormDialog>
  );
}

interface Means {
  run: (action: () => Promise<unknown>) => void;
  setDialog: (dialog: ReactNode) => void;
}

/** The banner's "Edit in the browser", whenever this person could have the file. */
export function useBrowserOffer(document: Document, editing: Editing, { run, setDialog }: Means) {
  const show = use(ShowEditor);
  const { phase, holder, file } = editing;
  const lock = file?.lock;
  const offered = useBrowserEditorFor(document.name) && document.may.edit && phase === "reading";
  if (!offered || holder === "other" || (holder === "elsewhere" && !lock?.via)) return undefined;

  const open = async (replace?: number) =>
    show(await write("documents.wopi", { id: document.id, mode: "edit", replace, language }));
  function onClick() {
    if (!lock?.via) {
      run(() => open());
      return;
    }
    const onClose = () => setDialog(undefined);
    setDialog(
      <TakeOverDialog program={lock.via} open={() => open(lock.fence)} onClose={onClose} />,
    );
  }
  return { label: t("edit"), main: true, onClick };
}
