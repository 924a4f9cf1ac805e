import { Button, Modal, Stack, Text } from "@mantine/core";
import { useReturnFocus } from "../../parts/FormDialog.tsx";
import { t } from "../text/strings.ts";
import type { WorkingText } from "./working-text.ts";

interface Props {
  working: WorkingText;
  onSave: () => void;
  onLeave: () => void;
  onClose: () => void;
}

/** What to do with unsaved text before letting go of the file. */
export function LeaveDialog({ working, onSave, onLeave, onClose }: Props) {
  useReturnFocus();
  async function keep() {
    await working.keepAside();
    onLeave();
  }
  function discard() {
    working.discard();
    onLeave();
  }
  return (
    <Modal opened title={t("saveFirst")} size="sm" onClose={onClose}>
      <Stack gap="xs">
        <Text size="sm" mb="xs">
          {t("saveFirstHint")}
        </Text>
        <Button data-autofocus onClick={onSave}>
          {t("saveAndStop")}
        </Button>
        <Button variant="default" onClick={() => void keep()}>
          {t("keepAndStop")}
        </Button>
        <Button variant="subtle" color="red" onClick={discard}>
          {t("discardAndStop")}
        </Button>
      </Stack>
    </Modal>
  );
}
