import { Modal, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useReturnFocus } from "../parts/FormDialog.tsx";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

export function WideDialog({ title, onClose, children }: Props) {
  useReturnFocus();
  return (
    <Modal opened title={title} size="75rem" xOffset="2vw" centered={false} onClose={onClose}>
      <Stack gap="sm">{children}</Stack>
    </Modal>
  );
}
