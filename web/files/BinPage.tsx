import { Button, Group, Menu, Text } from "@mantine/core";
import { IconTrash, IconTrashX } from "@tabler/icons-react";
import { useState } from "react";
import type { Document } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand } from "../api/queries.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { Page } from "../parts/Page.tsx";
import { SearchBox } from "../parts/SearchBox.tsx";
import { Empty, NoMatch } from "../parts/states.tsx";
import { useRowDialog } from "../parts/steady-rows.ts";
import { Time } from "../parts/Time.tsx";
import { t as shell } from "../shell/strings.ts";
import { nameColumn } from "./columns.tsx";
import { DocumentTable } from "./DocumentTable.tsx";
import { t } from "./strings.ts";

function BinActions({ document: { id, name, deletedAt } }: { document: Document }) {
  const [erasing, setErasing] = useRowDialog<true>();
  const onClose = () => setErasing(undefined);
  const [undone, setUndone] = useState<Document["deletedAt"]>();
  const restore = useCommand("documents.recover", {
    onSuccess: () => notifyDone(t("restored", { name })),
  });
  const erase = useCommand("documents.purge", { showsError: true, onSuccess: onClose });
  return (
    <>
      <Button
        variant="default"
        size="xs"
        // Until its row has gone, a second click would be told that there is no such file.
        loading={restore.isPending || (restore.isSuccess && undone === deletedAt)}
        onClick={() => {
          setUndone(deletedAt);
          restore.mutate({ id });
        }}
      >
        {t("restore")}
      </Button>
      <RowMenu name={name}>
        <Menu.Item
          color="red"
          leftSection={<IconTrashX size={16} />}
          onClick={() => setErasing(true)}
        >
          {t("erase")}
        </Menu.Item>
      </RowMenu>
      {erasing && (
        <FormDialog
          danger
          title={t("eraseOf", { name })}
          action={t("erase")}
          command={erase}
          onSubmit={() => erase.mutate({ id })}
          onClose={onClose}
        >
          <Text size="sm">{t("eraseHint")}</Text>
        </FormDialog>
      )}
    </>
  );
}

export function BinPage() {
  const [search, setSearch] = useState("");
  return (
    <Page title={shell("bin")} hint={t("binHint")}>
      <Group>
        <SearchBox label={t("search")} value={search} onSearch={setSearch} />
      </Group>
      <DocumentTable
        list={{ view: "bin", search }}
        label={shell("bin")}
        columns={[
          nameColumn,
          { label: t("owner"), width: "20%", cell: ({ owner }) => owner.userName },
          {
            label: t("deletedAt"),
            width: "20%",
            cell: ({ deletedAt }) => deletedAt && <Time at={deletedAt} />,
          },
        ]}
        actions={(document) => <BinActions document={document} />}
        empty={search ? <NoMatch /> : <Empty icon={<IconTrash />} title={t("emptyBin")} />}
      />
    </Page>
  );
}
