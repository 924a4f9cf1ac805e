import { Button, Divider, Group, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { randomId } from "../../client/random-id.ts";
import { stepChanges } from "../../client/protocol/changes.ts";
import type { Document } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { useCommand } from "../api/queries.ts";
import { ChangedMeanwhile } from "../events/ChangedMeanwhile.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { CopySteps } from "./CopySteps.tsx";
import { type Step, StepFields } from "./StepFields.tsx";
import { t } from "./strings.ts";

const withKey = (step: Step) => ({ ...step, key: randomId() });

const usualSteps = ({ owner }: Document): Step[] => [
  { name: t("draft"), handlers: [owner] },
  { name: t("review"), handlers: [] },
  { name: t("approve"), handlers: [] },
];

const startingSteps = (document: Document) =>
  (document.workflow?.steps ?? usualSteps(document)).map(withKey);

const byUserId = (steps: Step[]) =>
  steps.map(({ name, handlers }) => ({ name, handlers: handlers.map(({ userId }) => userId) }));

export function StepsDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name, workflow } = document;
  const current = workflow?.steps ?? [];
  const [seen, setSeen] = useState(current);
  const changes = stepChanges(byUserId(seen), byUserId(current));
  const [steps, setSteps] = useState(() => startingSteps(document));
  const set = useCommand("steps.set", { showsError: true, onSuccess: onClose });
  const complete = steps.every((step) => step.name.trim() && step.handlers.length > 0);

  /** Undefined at either end of the list. */
  function mover(from: number, to: number) {
    const [moved, displaced] = [steps[from], steps[to]];
    if (!moved || !displaced) return undefined;
    return () =>
      setSteps(
        steps.map((step) => (step === moved ? displaced : step === displaced ? moved : step)),
      );
  }

  function keepMine() {
    setSeen(current);
    set.reset();
  }

  function startAgain() {
    keepMine();
    setSteps(startingSteps(document));
  }

  return (
    <FormDialog
      size="44rem"
      title={t("stepsOf", { name })}
      action={parts("save")}
      command={set}
      disabled={!complete || changes.length > 0}
      onSubmit={() => set.mutate({ id, steps: byUserId(steps), seen: byUserId(seen) })}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {t(steps.length ? "stepsHint" : "noSteps")}
      </Text>
      {steps.map((step, index) => (
        <StepFields
          key={step.key}
          number={index + 1}
          step={step}
          onChange={(change) =>
            setSteps(steps.map((one) => (one === step ? { ...step, ...change } : one)))
          }
          onUp={mover(index, index - 1)}
          onDown={mover(index, index + 1)}
          onRemove={() => setSteps(steps.filter((one) => one !== step))}
        />
      ))}
      <Group justify="space-between" gap="xs">
        <Button
          variant="light"
          size="xs"
          leftSection={<IconPlus size={16} />}
          disabled={steps.length >= limits.stepsPerDocument}
          onClick={() => setSteps([...steps, withKey({ name: "", handlers: [] })])}
        >
          {t("addStep")}
        </Button>
        <Text size="xs" c="dimmed" role="status">
          {!complete && t("incomplete")}
        </Text>
      </Group>
      <Divider />
      <CopySteps except={id} onCopy={(copied) => setSteps(copied.map(withKey))} />
      <ChangedMeanwhile
        changes={changes}
        people={[...seen, ...current].flatMap((step) => step.handlers)}
        command={set}
      >
        <Group gap="xs" mt="xs">
          <Button size="xs" onClick={startAgain}>
            {t("startAgain")}
          </Button>
          <Button size="xs" variant="default" onClick={keepMine}>
            {t("keepMine")}
          </Button>
        </Group>
      </ChangedMeanwhile>
    </FormDialog>
  );
}
