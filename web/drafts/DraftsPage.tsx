import { useResult } from "../api/queries.ts";
import { Page } from "../parts/Page.tsx";
import { Loaded } from "../parts/states.tsx";
import { t } from "../shell/strings.ts";

export function DraftsPage() {
  return (
    <Page title={t("drafts")}>
      <Loaded query={useResult("drafts.list", {})}>
        {({ drafts }) => drafts.map(({ id, name }) => <p key={id}>{name}</p>)}
      </Loaded>
    </Page>
  );
}
