import { Button, Text, TextInput } from "@mantine/core";
import { IconApps, IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import type { App } from "../../../client/protocol/index.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { t as keys } from "../../keys/strings.ts";
import { type Column, DataTable } from "../../parts/DataTable.tsx";
import { useEdits } from "../../parts/edits.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { Page } from "../../parts/Page.tsx";
import { SecretDialog } from "../../parts/SecretDialog.tsx";
import { Empty } from "../../parts/states.tsx";
import { t as shell } from "../../shell/strings.ts";
import { AppFields, choicesOf, formOf, wrongOrigin } from "./AppFields.tsx";
import { t } from "./strings.ts";

const columns: Column<App>[] = [
  {
    label: t("name"),
    cell: ({ name }) => (
      <Text size="sm" fw={500}>
        {name}
      </Text>
    ),
  },
  {
    label: t("origins"),
    width: "40%",
    cell: ({ origins }) => (
      <span style={{ whiteSpace: "pre-line" }}>{origins.join("\n") || t("noOrigins")}</span>
    ),
  },
  { label: t("rate"), width: "20%", cell: (app) => app.requestsPerSecond ?? t("noLimit") },
];

function RegisterDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const edits = useEdits(formOf());
  const add = useCommand("apps.add", { showsError: true });
  if (add.data) {
    const title = t("keyOf", { name });
    return (
      <SecretDialog title={title} label={keys("key")} secret={add.data.key} onClose={onClose} />
    );
  }
  return (
    <FormDialog
      title={t("register")}
      action={t("registerAction")}
      command={add}
      awaitsSecret
      disabled={!name.trim() || wrongOrigin(edits.values) !== undefined}
      onSubmit={() => add.mutate({ name, ...choicesOf(edits.values) })}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        label={t("name")}
        description={t("nameHint")}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <AppFields edits={edits} />
    </FormDialog>
  );
}

export function AppsPage() {
  const query = useResult("apps.list", {});
  const [registering, setRegistering] = useState(false);
  return (
    <Page
      title={shell("apps")}
      hint={t("hint")}
      actions={
        <Button leftSection={<IconPlus size={18} />} onClick={() => setRegistering(true)}>
          {t("register")}
        </Button>
      }
    >
      <DataTable
        label={shell("apps")}
        query={query}
        rows={query.data?.apps}
        keyOf={({ name }) => name}
        columns={columns}
        actions={({ name }) => (
          <Button component={Link} to={encodeURIComponent(name)} variant="default" size="xs">
            {t("manage")}
          </Button>
        )}
        empty={<Empty icon={<IconApps />} title={t("none")} hint={t("noneHint")} />}
      />
      {registering && <RegisterDialog onClose={() => setRegistering(false)} />}
    </Page>
  );
}
