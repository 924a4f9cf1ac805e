import { Button, Divider, Group, Text } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useState } from "react";
import { randomId } from "../../client/random-id.ts";
import type { Document } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { useCommand } from "../api/queries.ts";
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

export function StepsDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name, workflow } = document;
  const [steps, setSteps] = useState(() => (workflow?.steps ?? usualSteps(document)).map(withKey));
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

  function save() {
    const byUserId = steps.map(({ name, handlers }) => ({
      name,
      handlers: handlers.map(({ userId }) => userId),
    }));
    set.mutate({ id, steps: byUserId });
  }

  return (
    <FormDialog
      size="44rem"
      title={t("stepsOf", { name })}
      action={parts("save")}
      command={set}
      disabled={!complete}
      onSubmit={save}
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
    </FormDialog>
  );
}
