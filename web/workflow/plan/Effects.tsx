import { Alert, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import type { Body, Document, Workflow } from "../../../client/protocol/index.ts";
import { useFileUpdates } from "../../../client/react.ts";
import { lossOf } from "../../access/Losses.tsx";
import { refresh, useResult } from "../../api/queries.ts";
import { formatHandlers } from "../wording.ts";
import { t } from "./strings.ts";

type Setting = Body<"steps.preview">;

function whereTo(workflow: Workflow | null, steps: Setting["steps"], current: number | null) {
  const aside = workflow && workflow.state !== "running" && workflow.state !== "finished";
  if (!steps || current === null || aside) return undefined;
  const step = steps[current];
  if (!step) return t(workflow?.state === "finished" ? "staysFinished" : "becomesFinished");
  const stays = step.id === workflow?.steps[workflow.current]?.id;
  return t(stays ? "stays" : "goes", { step: step.name });
}

/** What saving would do. The server judges, by the rules that will do it. */
export function Effects({ document, setting }: { document: Document; setting: Setting }) {
  const [settled] = useDebouncedValue(JSON.stringify(setting), 200);
  const asked = JSON.parse(settled) as Setting;
  const { data, isPlaceholderData } = useResult("steps.preview", asked, {
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  useFileUpdates(document.id, () => void refresh("steps.preview"));
  if (!data) return null;
  const { current, lock, displaced, voided } = data;
  const losses = [
    lock && lossOf(lock),
    displaced.length > 0 && t("displaced", { names: formatHandlers(displaced) }),
    voided > 0 && t("voids", { count: voided }),
  ].filter(Boolean);
  return (
    <>
      {asked.steps && (
        <Text size="sm" fw={600} mih="1.45em" role="status">
          {/* The last answer's index is into the last question's steps. */}
          {!isPlaceholderData && whereTo(document.workflow, asked.steps, current)}
        </Text>
      )}
      {losses.length > 0 && (
        <Alert color="yellow">
          {losses.map((loss, at) => (
            <div key={at}>{loss}</div>
          ))}
        </Alert>
      )}
    </>
  );
}
