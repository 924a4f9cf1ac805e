import { Button, Paper } from "@mantine/core";
import { IconCheck, IconDownload } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import type { Result } from "../../../../client/protocol/index.ts";
import { LeaveGuard } from "../../../parts/LeaveGuard.tsx";
import { Empty } from "../../../parts/states.tsx";
import { countOf } from "./Preview.tsx";
import { t } from "./strings.ts";

export function Imported({ done: { rows, passwordsCsv } }: { done: Result<"people.import"> }) {
  const [unsaved, setUnsaved] = useState(passwordsCsv !== null);
  return (
    <Paper withBorder role="status">
      {unsaved && <LeaveGuard loss={t("notDownloaded")} />}
      <Empty
        icon={<IconCheck />}
        title={t("done", { add: countOf(rows, "add"), changed: countOf(rows, "update") })}
        hint={passwordsCsv ? t("handOut") : undefined}
      >
        {passwordsCsv && (
          <Button
            autoFocus
            component="a"
            href={`data:text/csv;charset=utf-8,${encodeURIComponent(passwordsCsv)}`}
            download={t("fileName")}
            leftSection={<IconDownload size={18} />}
            onClick={() => setUnsaved(false)}
          >
            {t("download")}
          </Button>
        )}
        {!unsaved && (
          <Button component={Link} to="/admin/people" variant="default">
            {t("back")}
          </Button>
        )}
      </Empty>
    </Paper>
  );
}
