import { IconChecklist } from "@tabler/icons-react";
import { formatNames } from "../language/format.ts";
import { DataTable } from "../parts/DataTable.tsx";
import { Page } from "../parts/Page.tsx";
import { Empty } from "../parts/states.tsx";
import { t as shell } from "../shell/strings.ts";
import { nameColumn, savedColumn, statusColumn } from "./columns.tsx";
import { FileActions } from "./FileActions.tsx";
import { t } from "./strings.ts";
import { useLiveDocuments } from "./useLiveDocuments.ts";

export function TasksPage() {
  return (
    <Page title={shell("tasks")} hint={t("tasksHint")}>
      <DataTable
        {...useLiveDocuments({ view: "tasks" })}
        label={shell("tasks")}
        columns={[
          nameColumn,
          { ...statusColumn, width: "22%" },
          {
            label: t("handlers"),
            width: "17%",
            cell: ({ workflow }) => formatNames(workflow?.steps[workflow.current]?.handlers ?? []),
          },
          { ...savedColumn, width: "15%" },
        ]}
        actions={(document) => <FileActions document={document} />}
        empty={<Empty icon={<IconChecklist />} title={t("noTasks")} hint={t("noTasksHint")} />}
      />
    </Page>
  );
}
