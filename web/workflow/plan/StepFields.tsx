import {
  ActionIcon,
  Badge,
  Checkbox,
  Fieldset,
  Flex,
  Group,
  NativeSelect,
  TextInput,
} from "@mantine/core";
import { type Icon, IconArrowDown, IconArrowUp, IconTrash } from "@tabler/icons-react";
import type { Someone } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { wording } from "../../events/wording.ts";
import { PeoplePicker } from "../../parts/PersonPicker.tsx";
import { t as shared } from "../strings.ts";
import { formatHandlers, type Plan } from "../wording.ts";
import { t } from "./strings.ts";

const usualLimits = [
  1,
  2,
  4,
  8,
  12,
  ...[1, 2, 3, 4, 5, 7, 10, 14, 30].map((days) => days * 24),
].map((hours) => hours * 3_600_000);

/** With the step's own, which a program may have set to anything. */
const limitsBeside = (own: number | undefined) =>
  [...new Set([...usualLimits, ...(own ? [own] : [])])]
    .sort((one, other) => one - other)
    .map((ms) => ({ value: String(ms), label: shared("within", { span: wording.span(ms) }) }));

interface Props {
  number: number;
  step: Plan;
  mark?: "here" | "signed";
  roles?: Someone[];
  onChange: (change: Partial<Plan>) => void;
  onUp?: () => void;
  onDown?: () => void;
  onRemove: () => void;
}

export function StepFields({ number, step, mark, roles, onChange, onUp, onDown, onRemove }: Props) {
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
  const legend = (
    <Group gap="xs" px={4}>
      {t("step", { number })}
      {mark && <Badge variant={mark === "here" ? "filled" : "light"}>{t(mark)}</Badge>}
    </Group>
  );
  return (
    <Fieldset legend={legend} px="sm" pt={4} pb="sm">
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
            roles={roles}
            label={t("handlers")}
            error={formatHandlers(step.handlers.filter(({ disabled }) => disabled))}
            value={step.handlers}
            onChange={(handlers) => onChange({ handlers })}
          />
        </div>
      </Flex>
      <Group gap="xs" mt="xs">
        <NativeSelect
          size="xs"
          aria-label={t("needs")}
          data={(["one", "all"] as const).map((value) => ({ value, label: t(value) }))}
          value={step.needs}
          onChange={({ target }) => onChange({ needs: target.value as Plan["needs"] })}
        />
        <NativeSelect
          size="xs"
          aria-label={t("limit")}
          data={[{ value: "", label: t("noLimit") }, ...limitsBeside(step.dueInMs)]}
          value={step.dueInMs ?? ""}
          onChange={({ target }) => onChange({ dueInMs: Number(target.value) || undefined })}
        />
        <Checkbox
          size="xs"
          label={shared("readOnly")}
          checked={!step.edits}
          onChange={({ target }) => onChange({ edits: !target.checked })}
        />
        <Group gap={0} ml="auto" wrap="nowrap">
          {button(t("moveUp"), IconArrowUp, onUp)}
          {button(t("moveDown"), IconArrowDown, onDown)}
          {button(t("remove"), IconTrash, onRemove)}
        </Group>
      </Group>
    </Fieldset>
  );
}
