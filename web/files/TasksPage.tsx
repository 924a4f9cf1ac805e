import { IconChecklist } from "@tabler/icons-react";
import { formatNames } from "../events/name-of.ts";
import { Page } from "../parts/Page.tsx";
import { Empty } from "../parts/states.tsx";
import { t as shell } from "../shell/strings.ts";
import { nameColumn, ofDocument, savedColumn, statusColumn } from "./columns.tsx";
import { ItemTable } from "./ItemTable.tsx";
import { FileActions } from "./FileActions.tsx";
import { t } from "./strings.ts";

export function TasksPage() {
  return (
    <Page title={shell("tasks")} hint={t("tasksHint")}>
      <ItemTable
        documents={{ view: "tasks" }}
        label={shell("tasks")}
        columns={[
          nameColumn,
          { ...statusColumn, width: "22%" },
          {
            label: t("handlers"),
            width: "17%",
            cell: ofDocument(({ workflow }) =>
              formatNames(workflow?.steps[workflow.current]?.handlers ?? []),
            ),
          },
          { ...savedColumn, width: "15%" },
        ]}
        actions={(item) => <FileActions item={item} />}
        empty={<Empty icon={<IconChecklist />} title={t("noTasks")} hint={t("noTasksHint")} />}
      />
    </Page>
  );
}
