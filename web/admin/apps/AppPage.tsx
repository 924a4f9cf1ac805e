import { Title } from "@mantine/core";
import { IconApps } from "@tabler/icons-react";
import { useParams } from "react-router";
import type { App } from "../../../client/protocol/index.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { KeyList } from "../../keys/KeyList.tsx";
import { t as keys } from "../../keys/strings.ts";
import { FormCard } from "../../parts/FormCard.tsx";
import { Page } from "../../parts/Page.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { t } from "./strings.ts";
import { useAppChoices } from "./useAppChoices.tsx";

function Details({ app }: { app: App }) {
  const { name } = app;
  const { fields, choices } = useAppChoices(app);
  const update = useCommand("apps.update", {
    showsError: true,
    onSuccess: () => notifyDone(t("saved")),
  });
  return (
    <Page title={name}>
      <FormCard
        command={update}
        disabled={!choices}
        onSubmit={() => update.mutate({ name, ...choices })}
      >
        {fields}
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
