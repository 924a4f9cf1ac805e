import { Menu } from "@mantine/core";
import { type Icon, IconForms, IconRoute, IconTrash, IconUsers } from "@tabler/icons-react";
import { Suspense } from "react";
import type { Document } from "../../client/protocol/index.ts";
import { useRowDialog } from "../parts/steady-rows.ts";
import { onDemand } from "../shell/onDemand.ts";
import { DeleteDialog } from "./DeleteDialog.tsx";
import { RenameDialog } from "./RenameDialog.tsx";
import { t } from "./strings.ts";

const dialogs = {
  rename: RenameDialog,
  share: onDemand(async () => (await import("../access/ShareDialog.tsx")).ShareDialog),
  steps: onDemand(async () => (await import("../workflow/StepsDialog.tsx")).StepsDialog),
  delete: DeleteDialog,
};

/** An owner's menu items. Their dialog goes outside the menu, which closes as it opens. */
export function useManaging(document: Document) {
  const [open, setOpen] = useRowDialog<keyof typeof dialogs>();
  const Dialog = open && dialogs[open];
  const item = (name: keyof typeof dialogs, Icon: Icon, color?: string) => (
    <Menu.Item color={color} leftSection={<Icon size={16} />} onClick={() => setOpen(name)}>
      {t(name)}
    </Menu.Item>
  );
  return {
    items: document.may.manage && (
      <>
        {item("rename", IconForms)}
        {item("share", IconUsers)}
        {item("steps", IconRoute)}
        {item("delete", IconTrash, "red")}
      </>
    ),
    dialog: Dialog && (
      <Suspense>
        <Dialog document={document} onClose={() => setOpen(undefined)} />
      </Suspense>
    ),
  };
}
