import { Button, Group, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { Refused } from "./states.tsx";
import { t } from "./strings.ts";

interface Props {
  command: { isPending: boolean; error: unknown };
  disabled?: boolean;
  onSubmit: () => void;
  children: ReactNode;
}

/** A form that stands on a page, with its Save button. */
export function FormCard({ command, disabled, onSubmit, children }: Props) {
  return (
    <Paper
      component="form"
      withBorder
      p="lg"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <Stack maw={560}>
        {children}
        <Refused error={command.error} />
        <Group>
          <Button type="submit" disabled={disabled} loading={command.isPending}>
            {t("save")}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
