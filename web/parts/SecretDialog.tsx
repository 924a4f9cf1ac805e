import { Button, Group, Modal, Stack, Textarea } from "@mantine/core";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { t } from "./strings.ts";

interface Props {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
}

/** Shows a key that the server will never show again. */
export function SecretDialog({ title, label, secret, onClose }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    box.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no clipboard API
    setCopied(document.execCommand("copy"));
  }
  return (
    <Modal opened title={title} onClose={onClose} closeOnClickOutside={false}>
      <Stack>
        <Textarea
          ref={box}
          readOnly
          rows={3}
          label={label}
          description={t("shownOnce")}
          styles={{
            input: { fontFamily: "var(--mantine-font-family-monospace)", wordBreak: "break-all" },
          }}
          value={secret}
          onFocus={(event) => event.target.select()}
        />
        <Group justify="flex-end" gap="sm">
          <Button
            data-autofocus
            variant="default"
            leftSection={copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
            onClick={copy}
          >
            {t(copied ? "copied" : "copy")}
          </Button>
          <Button onClick={onClose}>{t("done")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
