import { Alert, Button, Group, Modal, Stack, Textarea } from "@mantine/core";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { defineStrings } from "../language/strings.ts";
import { SecretGuard } from "./LeaveGuard.tsx";
import { t } from "./strings.ts";

const warning = defineStrings({
  notCopied: [
    "You have not copied it. Copy it, or press Done to close all the same.",
    "你还没有复制。请先复制，或点击“完成”直接关闭。",
    "你還沒有複製。請先複製，或按「完成」直接關閉。",
  ],
});

interface Props {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
}

/** Shows a key that the server will never show again. Until it is copied, only Done closes it. */
export function SecretDialog({ title, label, secret, onClose }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  const [warned, setWarned] = useState(false);
  const dismiss = () => (copied ? onClose() : setWarned(true));
  function copy() {
    box.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no clipboard API
    setCopied(document.execCommand("copy"));
  }
  return (
    <Modal opened title={title} onClose={dismiss} closeOnClickOutside={false}>
      {!copied && <SecretGuard />}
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
          onCopy={() => setCopied(true)}
        />
        {warned && !copied && <Alert color="yellow">{warning("notCopied")}</Alert>}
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
