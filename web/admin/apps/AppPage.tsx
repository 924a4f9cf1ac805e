import { Title } from "@mantine/core";
import { IconApps } from "@tabler/icons-react";
import { useParams } from "react-router";
import type { App } from "../../../client/protocol/index.ts";
import { call } from "../../api/connection.ts";
import { notifyDone } from "../../api/notify.ts";
import { useResult } from "../../api/queries.ts";
import { write } from "../../api/writes.ts";
import { KeyList } from "../../keys/KeyList.tsx";
import { t as keys } from "../../keys/strings.ts";
import { useEdits, useSaveEdits } from "../../parts/edits.ts";
import { FormCard } from "../../parts/FormCard.tsx";
import { Page } from "../../parts/Page.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { AppFields, choicesOf, formOf, wrongOrigin } from "./AppFields.tsx";
import { t } from "./strings.ts";

function Details({ app }: { app: App }) {
  const { name } = app;
  const edits = useEdits(formOf(app));
  const save = useSaveEdits(edits, {
    read: async () => formOf((await call("apps.list", {})).apps.find((one) => one.name === name)),
    write: (changes) => write("apps.update", { name, ...choicesOf(changes) }),
    onSuccess: () => notifyDone(t("saved")),
  });
  return (
    <Page title={name}>
      <FormCard
        command={save}
        disabled={wrongOrigin(edits.values) !== undefined}
        onSubmit={save.mutate}
      >
        <AppFields edits={edits} />
      </FormCard>
      <Title order={2} mt="sm" mb={-12}>
        {keys("keys")}
      </Title>
      <KeyList app={name} />
    </Page>
  );
}

export function AppPage() {
  const { name } = useParams();
  return (
    <Loaded query={useResult("apps.list", {})}>
      {({ apps }) => {
        const app = apps.find((one) => one.name === name);
        if (!app) return <Empty icon={<IconApps />} title={t("missing")} />;
        return <Details key={name} app={app} />;
      }}
    </Loaded>
  );
}
