import { ActionIcon, Anchor, Badge, Group, Menu, Paper, Text, Title } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { useState } from "react";
import type { Document, DocumentVersion } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { usePage } from "../../api/queries.ts";
import { formatSize } from "../../language/format.ts";
import { Pager } from "../../parts/Pager.tsx";
import { Loaded } from "../../parts/states.tsx";
import { Time } from "../../parts/Time.tsx";
import { CompareAtAddress } from "../compare/CompareDialog.tsx";
import { downloadCopy } from "../content.ts";
import { isComparable } from "../kinds.ts";
import { CompareVersionDialog, RestoreDialog, ViewDialog } from "./dialogs.tsx";
import { t } from "./strings.ts";

const PAGE_SIZE = 8;
const dialogs = { view: ViewDialog, compare: CompareVersionDialog, restore: RestoreDialog };

export function Versions({ document, editing }: { document: Document; editing: Editing }) {
  const [folded, setFolded] = useState(true);
  const fold = folded ? "sittings" : undefined;
  const { query, paging } = usePage("versions.list", { id: document.id, limit: PAGE_SIZE, fold });
  const [open, setOpen] = useState<{ dialog: keyof typeof dialogs; of: DocumentVersion }>();
  const Dialog = open && dialogs[open.dialog];

  function row(entry: DocumentVersion) {
    const { version, size, restoredFrom, sittingFrom = version } = entry;
    const current = version === document.version;
    const show = (dialog: keyof typeof dialogs) => () => setOpen({ dialog, of: entry });
    const comparable = document.version > 1 && isComparable({ ...document, size });
    return (
      <li key={version}>
        <Group gap="xs" wrap="nowrap">
          <Anchor component="button" size="sm" fw={600} onClick={show("view")}>
            {t("version", { version })}
          </Anchor>
          {current && <Badge>{t("current")}</Badge>}
          <Menu position="bottom-end">
            <Menu.Target>
              <ActionIcon
                variant="subtle"
                color="gray"
                ml="auto"
                aria-label={t("actionsFor", { version })}
              >
                <IconDots size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={show("view")}>{t("view")}</Menu.Item>
              {comparable && <Menu.Item onClick={show("compare")}>{t("compare")}</Menu.Item>}
              <Menu.Item onClick={() => downloadCopy(document, version)}>{t("download")}</Menu.Item>
              {!current && document.may.edit && (
                <Menu.Item onClick={show("restore")}>{t("restore")}</Menu.Item>
              )}
            </Menu.Dropdown>
          </Menu>
        </Group>
        <Text size="xs" c="dimmed">
          {entry.userName} · <Time at={entry.at} /> · {formatSize(size)}
        </Text>
        {restoredFrom !== null && (
          <Text size="sm">{t("restoredFrom", { version: restoredFrom })}</Text>
        )}
        {folded && sittingFrom < version && (
          <Text size="sm">
            {t("sitting", { from: sittingFrom, version })}{" "}
            <Anchor component="button" inherit underline="always" onClick={() => setFolded(false)}>
              {t("unfold")}
            </Anchor>
          </Text>
        )}
        {entry.comment && <Text size="sm">{entry.comment}</Text>}
      </li>
    );
  }

  return (
    <Paper withBorder p="md" pb="xs" component="section" aria-label={t("versions")}>
      <Title order={2} size="h3">
        {t("versions")}
      </Title>
      {!folded && (
        <Anchor component="button" size="sm" onClick={() => setFolded(true)}>
          {t("fold")}
        </Anchor>
      )}
      <Loaded query={query}>
        {({ versions }) => <ul className="rows wraps">{versions.map(row)}</ul>}
      </Loaded>
      <Pager paging={paging} />
      <CompareAtAddress document={document} />
      {Dialog && (
        <Dialog
          document={document}
          editing={editing}
          of={open.of}
          onClose={() => setOpen(undefined)}
        />
      )}
    </Paper>
  );
}
