import { ActionIcon, Fieldset, Flex, Group, TextInput } from "@mantine/core";
import { type Icon, IconArrowDown, IconArrowUp, IconTrash } from "@tabler/icons-react";
import type { Workflow } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { PeoplePicker } from "../parts/PersonPicker.tsx";
import { t } from "./strings.ts";

export type Step = Workflow["steps"][number];

interface Props {
  number: number;
  step: Step;
  onChange: (change: Partial<Step>) => void;
  onUp?: () => void;
  onDown?: () => void;
  onRemove: () => void;
}

export function StepFields({ number, step, onChange, onUp, onDown, onRemove }: Props) {
  const button = (label: string, Icon: Icon, onClick?: () => void) => (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon size={16} />
    </ActionIcon>
  );
  return (
    <Fieldset legend={t("step", { number })} px="sm" pt={4} pb="sm">
      <Flex gap="sm" wrap="wrap" align="flex-start">
        <TextInput
          flex="1 1 8rem"
          label={t("stepName")}
          maxLength={limits.nameLength}
          value={step.name}
          onChange={(event) => onChange({ name: event.target.value })}
        />
        <div style={{ flex: "3 1 14rem", minWidth: 0 }}>
          <PeoplePicker
            withGroups
            label={t("handlers")}
            value={step.handlers}
            onChange={(handlers) => onChange({ handlers })}
          />
        </div>
        <Group gap={0} ml="auto" mt={{ sm: 29 }} wrap="nowrap">
          {button(t("moveUp"), IconArrowUp, onUp)}
          {button(t("moveDown"), IconArrowDown, onDown)}
          {button(t("remove"), IconTrash, onRemove)}
        </Group>
      </Flex>
    </Fieldset>
  );
}
