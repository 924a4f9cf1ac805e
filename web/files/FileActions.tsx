import { Button, Menu } from "@mantine/core";
import { IconDownload, IconEye, IconForms, IconTrash, IconUsers } from "@tabler/icons-react";
import { Suspense, useState } from "react";
import { Link } from "react-router";
import type { Document } from "../../client/protocol/index.ts";
import { useSession } from "../api/session.ts";
import { contentUrl, documentPath } from "../api/urls.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { onDemand } from "../shell/onDemand.ts";
import { DeleteDialog } from "./DeleteDialog.tsx";
import { RenameDialog } from "./RenameDialog.tsx";
import { t } from "./strings.ts";

const ShareDialog = onDemand(async () => (await import("../access/ShareDialog.tsx")).ShareDialog);

const dialogs = { rename: RenameDialog, share: ShareDialog, delete: DeleteDialog };

export function FileActions({ document }: { document: Document }) {
  const { id, name, lock, may } = document;
  const { person } = useSession();
  const [open, setOpen] = useState<keyof typeof dialogs>();
  const Dialog = open && dialogs[open];
  const editable = may.edit && (!lock || lock.userId === person.userId);
  return (
    <>
      <Button
        component={Link}
        to={documentPath(id) + (editable ? "?edit" : "")}
        variant="default"
        size="xs"
        miw={60}
      >
        {t(editable ? "edit" : "open")}
      </Button>
      <RowMenu name={name}>
        <Menu.Item component={Link} to={documentPath(id)} leftSection={<IconEye size={16} />}>
          {t("openReadOnly")}
        </Menu.Item>
        <Menu.Item
          component="a"
          download
          href={contentUrl(id)}
          leftSection={<IconDownload size={16} />}
        >
          {t("download")}
        </Menu.Item>
        {may.manage && (
          <>
            <Menu.Divider />
            <Menu.Item leftSection={<IconForms size={16} />} onClick={() => setOpen("rename")}>
              {t("rename")}
            </Menu.Item>
            <Menu.Item leftSection={<IconUsers size={16} />} onClick={() => setOpen("share")}>
              {t("share")}
            </Menu.Item>
            <Menu.Item
              color="red"
              leftSection={<IconTrash size={16} />}
              onClick={() => setOpen("delete")}
            >
              {t("delete")}
            </Menu.Item>
          </>
        )}
      </RowMenu>
      <Suspense>
        {Dialog && <Dialog document={document} onClose={() => setOpen(undefined)} />}
      </Suspense>
    </>
  );
}
