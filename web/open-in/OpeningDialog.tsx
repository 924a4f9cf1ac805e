import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { useEffect, useState } from "react";
import type { Document } from "../../client/protocol/index.ts";
import type { Editing } from "../../client/react.ts";
import { CheckOutDialog } from "../document/check-out/dialogs.tsx";
import { downloadCopy } from "../document/content.ts";
import { useReturnFocus } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { t } from "./strings.ts";

/** A browser never says whether a program started. Its lock arriving is the only sign. */
const PATIENCE_MS = 5000;

interface Props {
  program: string;
  document: Document;
  editing: Editing;
  onClose: () => void;
}

export function OpeningDialog({ program, document, editing, onClose }: Props) {
  const { holder } = editing;
  const lock = editing.file?.lock;
  const [overdue, setOverdue] = useState(false);
  const [checkingOut, setCheckingOut] = useState(false);
  useTimeout(() => setOverdue(true), PATIENCE_MS, { autoInvoke: true });
  useReturnFocus();

  // A crashed program's lock may be there already, so the sign is a hold that is new since the click.
  const hold = holder !== "other" && lock?.via ? `${lock.fence} ${lock.lastHeartbeat}` : undefined;
  const [holdAtClick] = useState(hold);
  const opened = hold !== undefined && hold !== holdAtClick;
  useEffect(() => {
    if (opened) onClose();
  }, [opened, onClose]);

  if (checkingOut) {
    return <CheckOutDialog document={document} checkOut={editing.checkOut} onClose={onClose} />;
  }
  const mayCheckOut = holder !== "other" && holder !== "checkout";
  function download() {
    downloadCopy(document);
    onClose();
  }
  return (
    <Modal opened title={t("opening", { program })} onClose={onClose}>
      <Stack className="wraps">
        <Text size="sm">
          {lock && holder === "other"
            ? t("readOnly", { name: lock.userName, program })
            : t("allow", { program })}
        </Text>
        {overdue && (
          <Alert title={t("nothing")}>
            {t(mayCheckOut ? "checkOutInstead" : "downloadInstead", { program })}
          </Alert>
        )}
        <Group justify="flex-end" gap="sm">
          <Button variant="default" onClick={onClose}>
            {parts("close")}
          </Button>
          {overdue && (
            <Button onClick={mayCheckOut ? () => setCheckingOut(true) : download}>
              {t(mayCheckOut ? "checkOut" : "download")}
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
