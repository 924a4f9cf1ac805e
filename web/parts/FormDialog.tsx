import { Button, Group, Modal, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import { SecretGuard } from "./LeaveGuard.tsx";
import { Refused } from "./states.tsx";
import { t } from "./strings.ts";

interface Props {
  title: string;
  /** The words on the button that submits. */
  action: string;
  /** What `useCommand(name, { showsError: true })` or any other mutation returns. */
  command: { isPending: boolean; error: unknown };
  onSubmit: () => void;
  onClose: () => void;
  danger?: boolean;
  disabled?: boolean;
  /** For a form that is usually right as it opens, so that Enter submits it. */
  ready?: boolean;
  /** The answer is shown only once, so the dialog stays until it comes. */
  awaitsSecret?: boolean;
  size?: string;
  children: ReactNode;
}

/** A form or a confirmation. It is open for as long as it is mounted, and so always starts afresh. */
export function FormDialog(props: Props) {
  const { title, action, command, onSubmit, onClose, danger, disabled, size, children } = props;
  useReturnFocus();
  const held = props.awaitsSecret === true && command.isPending;
  return (
    <Modal
      opened
      title={title}
      size={size}
      onClose={() => held || onClose()}
      closeOnClickOutside={false}
    >
      {held && <SecretGuard />}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // React would carry the event through the portal to a form that opened this one.
          event.stopPropagation();
          if (!command.isPending) onSubmit();
        }}
      >
        <Stack className="wraps">
          {children}
          <Refused error={command.error} />
          <Group justify="flex-end" gap="sm" mt="xs">
            <Button variant="default" disabled={held} onClick={onClose}>
              {t("cancel")}
            </Button>
            <Button
              type="submit"
              color={danger ? "red" : undefined}
              loading={command.isPending}
              disabled={disabled}
              // A double click's second half may come before `isPending` has been rendered.
              onClick={(event) => event.detail > 1 && event.preventDefault()}
              data-autofocus={props.ready || undefined}
            >
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

/** Mantine gives the focus back only to a dialog that closes while it is still mounted. */
export function useReturnFocus() {
  const [opener] = useState(() => {
    const focused = document.activeElement;
    // A menu's item is gone by then, so its button takes the focus.
    const menuButton = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
    return menuButton ? document.getElementById(menuButton) : focused;
  });
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus();
    },
    [opener],
  );
}
