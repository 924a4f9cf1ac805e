import { Button, Group, Paper, Text, ThemeIcon, VisuallyHidden } from "@mantine/core";
import { IconArrowBackUp, IconCheck, IconSend } from "@tabler/icons-react";
import { useState } from "react";
import type { Document, Workflow } from "../../client/protocol/index.ts";
import type { Holder } from "../../client/react.ts";
import { formatNames } from "../events/name-of.ts";
import { TwoLines } from "../parts/TwoLines.tsx";
import { MoveDialog, ReopenDialog, type Seen } from "./moves.tsx";
import classes from "./StepsBar.module.css";
import { t } from "./strings.ts";

function Steps({ workflow: { steps, current } }: { workflow: Workflow }) {
  return (
    <ol className={classes.steps}>
      {steps.map(({ name, handlers }, index) => (
        <li key={index} aria-current={index === current ? "step" : undefined}>
          <ThemeIcon
            aria-hidden
            radius="xl"
            fz="sm"
            fw={600}
            variant={index === current ? "filled" : index < current ? "light" : "default"}
          >
            {index < current ? <IconCheck size={16} /> : index + 1}
          </ThemeIcon>
          <TwoLines below={formatNames(handlers)}>
            <Text size="sm" fw={index === current ? 600 : 400}>
              {name}
              {index < current && <VisuallyHidden> ({t("done")})</VisuallyHidden>}
            </Text>
          </TwoLines>
        </li>
      ))}
    </ol>
  );
}

interface Props {
  document: Document;
  holder: Holder;
  /** The page holds typing that a submit would leave behind. */
  unsaved: boolean;
}

/** Where the file stands, and the moves open to the reader. */
export function StepsBar({ document: { id, version, workflow, may }, holder, unsaved }: Props) {
  // Kept apart from the buttons, which go when someone else submits first.
  const [open, setOpen] = useState<{ move: "submit" | "return" | "reopen"; seen: Seen }>();
  if (!workflow) return null;
  const step = workflow.steps[workflow.current];
  const opener = (move: "submit" | "return" | "reopen") => () =>
    setOpen({ move, seen: { id, version, workflow } });
  const close = () => setOpen(undefined);

  return (
    <Paper withBorder p="md" component="section" aria-label={t("steps")}>
      <Group gap="md">
        <Steps workflow={workflow} />
        <Group gap="xs" ml="auto">
          {step && may.edit && (
            <>
              {unsaved && (
                <Text size="xs" c="dimmed">
                  {t("saveFirst")}
                </Text>
              )}
              {workflow.current > 0 && (
                <Button
                  variant="default"
                  leftSection={<IconArrowBackUp size={16} />}
                  disabled={unsaved}
                  onClick={opener("return")}
                >
                  {t("return")}
                </Button>
              )}
              <Button
                leftSection={<IconSend size={16} />}
                disabled={unsaved}
                onClick={opener("submit")}
              >
                {t("submit")}
              </Button>
            </>
          )}
          {!step && may.manage && (
            <Button variant="default" onClick={opener("reopen")}>
              {t("reopen")}
            </Button>
          )}
        </Group>
      </Group>
      {open?.move === "reopen" && <ReopenDialog seen={open.seen} onClose={close} />}
      {open && open.move !== "reopen" && (
        <MoveDialog
          back={open.move === "return"}
          holder={holder}
          seen={open.seen}
          onClose={close}
        />
      )}
    </Paper>
  );
}
