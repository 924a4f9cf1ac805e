import { Stack, Switch } from "@mantine/core";
import type { OfficeProgram } from "../../client/protocol/index.ts";
import { allPrograms, programs } from "./programs.ts";
import { t } from "./strings.ts";

interface Props {
  hidden: OfficeProgram[];
  onChange: (hidden: OfficeProgram[]) => void;
}

/** The admin's choice of "Open in" buttons. */
export function ProgramSwitches({ hidden, onChange }: Props) {
  const allBut = (some: string[]) => allPrograms.filter((program) => !some.includes(program));
  return (
    <Switch.Group
      label={t("buttons")}
      description={t("buttonsHint")}
      value={allBut(hidden)}
      onChange={(shown) => onChange(allBut(shown))}
    >
      <Stack gap="xs" mt="xs">
        {allPrograms.map((program) => (
          <Switch key={program} value={program} label={programs[program].name} />
        ))}
      </Stack>
    </Switch.Group>
  );
}
