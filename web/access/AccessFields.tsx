import { Radio, Stack } from "@mantine/core";
import type { Access, Document, Policy, Someone } from "../../client/protocol/index.ts";
import { PeoplePicker } from "../parts/PersonPicker.tsx";
import { t } from "./strings.ts";

type Reach = Policy["defaultAccess"];

/** Access as the form holds it: names survive a look at another choice. */
export interface Sharing {
  reach: Reach;
  editors: Someone[];
  readers: Someone[];
}

export const defaultSharing = (policy: Policy): Sharing => ({
  reach: policy.defaultAccess,
  editors: [],
  readers: [],
});

export function toSharing({ read, edit }: Document["access"]): Sharing {
  if (edit === "everyone") return { reach: "everyone_edits", editors: [], readers: [] };
  if (read === "everyone") return { reach: "everyone_reads", editors: edit, readers: [] };
  return { reach: "private", editors: edit, readers: read };
}

export function toAccess({ reach, editors, readers }: Sharing): Access {
  const ids = (people: Someone[]) => people.map(({ userId }) => userId);
  return {
    read: reach === "private" ? ids(readers) : "everyone",
    edit: reach === "everyone_edits" ? "everyone" : ids(editors),
  };
}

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
  const picker = (list: "editors" | "readers") => (
    <PeoplePicker
      label={t(list)}
      value={value[list]}
      onChange={(people) => onChange({ ...value, [list]: people })}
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
