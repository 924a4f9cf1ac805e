import { Button, Menu } from "@mantine/core";
import { IconDownload, IconEye } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Document } from "../../client/protocol/index.ts";
import { useSession } from "../api/session.ts";
import { isEditable } from "../document/kinds.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { downloadItems } from "./download.ts";
import classes from "./files.module.css";
import { isDocument, isFolder, type Item, pathOf } from "./items.ts";
import { t } from "./strings.ts";
import { useManaging } from "./useManaging.tsx";
import { useWatching } from "./useWatching.tsx";

function OpenButton({ document }: { document: Document }) {
  const { lock, may } = document;
  const { person } = useSession();
  const editable = may.edit && isEditable(document) && (!lock || lock.userId === person.userId);
  return (
    <Button
      component={Link}
      to={pathOf(document) + (editable ? "?edit" : "")}
      className={classes.open}
      variant="default"
      size="xs"
      miw={60}
    >
      {t(editable ? "edit" : "open")}
    </Button>
  );
}

/** What anyone who may read a thing can do with it. */
export function ReadersItems({ item }: { item: Item }) {
  return (
    <Menu.Item onClick={() => downloadItems([item])} leftSection={<IconDownload size={16} />}>
      {t(isFolder(item) ? "downloadZip" : "download")}
    </Menu.Item>
  );
}

export function FileActions({ item }: { item: Item }) {
  const { items, dialog } = useManaging([item]);
  const watching = useWatching(item);
  return (
    <>
      {isDocument(item) && <OpenButton document={item} />}
      <RowMenu name={item.name}>
        <Menu.Item component={Link} to={pathOf(item)} leftSection={<IconEye size={16} />}>
          {t(isFolder(item) ? "open" : "openReadOnly")}
        </Menu.Item>
        <ReadersItems item={item} />
        {watching.items}
        {items && <Menu.Divider />}
        {items}
      </RowMenu>
      {dialog}
      {watching.dialog}
    </>
  );
}
