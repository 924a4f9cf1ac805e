import { Radio, Stack } from "@mantine/core";
import { PeoplePicker } from "../parts/PersonPicker.tsx";
import { type List, type Reach, type Sharing, withList } from "./sharing.ts";
import { t } from "./strings.ts";

interface ReachProps {
  label: string;
  description: string;
  value: Reach;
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

export function AccessFields(props: { value: Sharing; onChange: (value: Sharing) => void }) {
  const { value, onChange } = props;
  const picker = (list: List) => (
    <PeoplePicker
      withGroups
      label={t(list)}
      value={value[list]}
      onChange={(people) => onChange(withList(value, list, people))}
    />
  );
  return (
    <Stack>
      <ReachField
        label={t("who")}
        description={t("always")}
        value={value.reach}
        onChange={(reach) => onChange({ ...value, reach })}
      />
      {value.reach !== "everyone_edits" && picker("editors")}
      {value.reach === "private" && picker("readers")}
    </Stack>
  );
}
