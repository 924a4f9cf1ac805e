import { Group, Stack, Text } from "@mantine/core";
import type { Workflow } from "../../../client/protocol/index.ts";
import { formatNames, nameOf } from "../../events/name-of.ts";
import { formatFacts } from "../../language/format.ts";
import { Time } from "../../parts/Time.tsx";
import { Due } from "../Due.tsx";
import { t } from "../strings.ts";
import { formatHandlers, stepUnderWay, voidedBySave } from "../wording.ts";
import classes from "./StepsBar.module.css";

function headlineOf(workflow: Workflow) {
  const { state, may, actingFor } = workflow;
  const step = stepUnderWay(workflow)?.name;
  if (step === undefined) return t(may.submit && !actingFor ? "returnedToYou" : state);
  if (!may.submit) return t("atStep", { step });
  return actingFor ? t("yourTaskFor", { name: nameOf(actingFor), step }) : t("yourTask", { step });
}

/** Why it was returned, reopened or ended. A submit's comment stands under its step instead. */
function LastMove({ workflow: { since, steps, state } }: { workflow: Workflow }) {
  if (!since || steps.some(({ signOffs }) => signOffs.some(({ at }) => at === since.at)))
    return null;
  if (!since.comment && (state === "running" || state === "finished")) return null;
  return (
    <Text size="sm" className={classes.comment}>
      <b style={{ fontWeight: 600 }}>{nameOf(since)}</b> · <Time at={since.at} />
      {since.comment && ` · ${since.comment}`}
    </Text>
  );
}

/** Where the run stands, as it concerns the reader. */
export function Standing({ workflow, mayEdit }: { workflow: Workflow; mayEdit: boolean }) {
  const { route, starter, cc, dueAt, stuck } = workflow;
  const fact = (label: "route" | "starter" | "copiedIn", value: string | null) =>
    value && t("labelled", { label: t(label), value });
  const atRisk = mayEdit ? voidedBySave(workflow) : [];
  return (
    <Stack gap={2} flex="1 1 16rem" className="wraps">
      <Group gap="xs">
        <Text fw={600}>{headlineOf(workflow)}</Text>
        {dueAt && <Due at={dueAt} />}
      </Group>
      <Text size="xs" c="dimmed">
        {formatFacts(
          fact("route", route),
          fact("starter", nameOf(starter)),
          fact("copiedIn", formatHandlers(cc)),
        )}
      </Text>
      <LastMove workflow={workflow} />
      {stuck && (
        <Text size="sm" c="var(--mantine-color-error)">
          {t("stuck")}
        </Text>
      )}
      {atRisk.length > 0 && (
        <Text size="xs" c="dimmed">
          {t("saveVoids", { names: formatNames(atRisk) })}
        </Text>
      )}
    </Stack>
  );
}
