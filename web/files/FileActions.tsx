import { Button, Menu } from "@mantine/core";
import { IconDownload, IconEye } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Document } from "../../client/protocol/index.ts";
import { useSession } from "../api/session.ts";
import { contentUrl, documentPath } from "../api/urls.ts";
import { isEditable } from "../document/kinds.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { t } from "./strings.ts";
import { useManaging } from "./useManaging.tsx";

export function FileActions({ document }: { document: Document }) {
  const { id, name, lock, may } = document;
  const { person } = useSession();
  const { items, dialog } = useManaging(document);
  const editable = may.edit && isEditable(document) && (!lock || lock.userId === person.userId);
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
        {items && <Menu.Divider />}
        {items}
      </RowMenu>
      {dialog}
    </>
  );
}
