import { Page } from "../parts/Page.tsx";
import { t as shell } from "../shell/strings.ts";
import { KeyList } from "./KeyList.tsx";
import { t } from "./strings.ts";

export function KeysPage() {
  return (
    <Page title={shell("keys")} hint={t("ownHint")}>
      <KeyList />
    </Page>
  );
}
