import { Paper } from "@mantine/core";
import { IconNotes } from "@tabler/icons-react";
import { Page } from "../parts/Page.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { DraftList, useDraftDialog } from "./DraftList.tsx";
import { useDrafts } from "./store.ts";
import { t } from "./strings.ts";

export function DraftsPage() {
  const { open, dialog } = useDraftDialog();
  return (
    <Page title={t("myDrafts")} hint={t("hint")}>
      <Paper withBorder px="md" py={4}>
        <Loaded query={useDrafts()}>
          {(drafts) =>
            drafts.length > 0 ? (
              <DraftList named drafts={drafts} open={open} />
            ) : (
              <Empty icon={<IconNotes />} title={t("none")} hint={t("noneHint")} />
            )
          }
        </Loaded>
      </Paper>
      {dialog}
    </Page>
  );
}
