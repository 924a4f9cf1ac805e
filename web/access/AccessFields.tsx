import { Radio, Stack } from "@mantine/core";
import { PeoplePicker } from "../parts/PersonPicker.tsx";
import { type List, type Reach, type Sharing, withList } from "./sharing.ts";
import { t } from "./strings.ts";

interface ReachProps {
  label: string;
  description: string;
  value: Reach;
  disabled?: boolean;
  onChange: (value: Reach) => void;
}

export function ReachField(props: ReachProps) {
  return (
    <Radio.Group {...props}>
      <Stack gap="xs" mt="xs">
        {(["everyone_edits", "everyone_reads", "private"] as const).map((reach) => (
          <Radio key={reach} value={reach} label={t(reach)} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

interface Props {
  value: Sharing;
  disabled?: boolean;
  onChange: (value: Sharing) => void;
}

export function AccessFields({ value, disabled, onChange }: Props) {
  const picker = (list: List) => (
    <PeoplePicker
      withGroups
      disabled={disabled}
      label={t(list)}
      description={list === "managers" ? t("managersHint") : undefined}
      value={value[list] ?? []}
      onChange={(people) => onChange(withList(value, list, people))}
    />
  );
  return (
    <Stack>
      <ReachField
        label={t("who")}
        description={t("always")}
        disabled={disabled}
        value={value.reach}
        onChange={(reach) => onChange({ ...value, reach })}
      />
      {value.reach !== "everyone_edits" && picker("editors")}
      {value.reach === "private" && picker("readers")}
      {value.managers && picker("managers")}
    </Stack>
  );
}
