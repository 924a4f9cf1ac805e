import { Alert, Text } from "@mantine/core";
import type { Workflow } from "../../../client/protocol/index.ts";
import { formatNames } from "../../events/name-of.ts";
import { formatHandlers, type Handler } from "../wording.ts";
import { t } from "./strings.ts";

/** Undefined after the last. */
export const nextStep = ({ state, steps, current }: Workflow) =>
  steps[state === "returned" ? 0 : current + 1];

export const finishes = (workflow: Workflow) => workflow.passes && !nextStep(workflow);

export function Absent({ among }: { among: Handler[] }) {
  const absent = among.filter(({ disabled }) => disabled);
  if (absent.length === 0) return null;
  return <Alert color="yellow">{t("absent", { names: formatHandlers(absent) })}</Alert>;
}

export function GoesTo({ version, handlers }: { version: number; handlers: Handler[] }) {
  return (
    <>
      <Text size="sm">{t("goesTo", { version, names: formatNames(handlers) })}</Text>
      <Absent among={handlers} />
    </>
  );
}

/** What the reader's submit of this version would do. */
export function Outcome({ workflow, version }: { workflow: Workflow; version: number }) {
  const next = nextStep(workflow);
  if (!workflow.passes) return <Text size="sm">{t("othersToo", { version })}</Text>;
  if (next) return <GoesTo version={version} handlers={next.handlers} />;
  return (
    <Alert color="blue" role="note">
      {t("becomesFinal", { version })}
      {workflow.route !== null && <div>{t("sealed")}</div>}
    </Alert>
  );
}
