import {
  ActionIcon,
  Alert,
  Button,
  Group,
  List,
  Modal,
  Stack,
  Tabs,
  Text,
  TextInput,
} from "@mantine/core";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useRef, useState } from "react";
import type { Result } from "../../client/protocol/index.ts";
import { LeaveGuard } from "../parts/LeaveGuard.tsx";
import { t as parts } from "../parts/strings.ts";
import { t } from "./strings.ts";

function Copyable({ label, value }: { label: string; value: string }) {
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  function copy() {
    box.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no clipboard API
    setCopied(document.execCommand("copy"));
  }
  return (
    <TextInput
      ref={box}
      readOnly
      label={label}
      value={value}
      styles={{ input: { fontFamily: "var(--mantine-font-family-monospace)" } }}
      onFocus={(event) => event.target.select()}
      rightSection={
        <ActionIcon variant="subtle" aria-label={t("copyOf", { label })} onClick={copy}>
          {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
        </ActionIcon>
      }
    />
  );
}

const SYSTEMS = ["Windows", "macOS", "Linux"] as const;
type System = (typeof SYSTEMS)[number];

const thisSystem = (): System =>
  navigator.userAgent.includes("Mac")
    ? "macOS"
    : navigator.userAgent.includes("X11")
      ? "Linux"
      : "Windows";

function StepsOn({ system, drive }: { system: System; drive: Result<"drives.add"> }) {
  const { url, username, password } = drive;
  // Only Windows has need of it, and no other computer should be the first to use it.
  const secretUrl = system === "Windows" ? drive.secretUrl : undefined;
  const steps = {
    Windows: [t("windows1"), t("windows2")],
    macOS: [t("mac1"), t("paste")],
    Linux: [t("linux1"), t("paste")],
  }[system];
  const target = secretUrl
    ? `"${secretUrl.slice(0, -1)}"`
    : `"${url.slice(0, -1)}" ${password} /user:${username}`;
  return (
    <Stack gap="sm" pt="md">
      <List type="ordered" size="sm" spacing={4}>
        {[...steps, ...(secretUrl ? [] : [t("signIn")])].map((step) => (
          <List.Item key={step}>{step}</List.Item>
        ))}
      </List>
      {secretUrl ? (
        <Copyable label={t("secretAddress")} value={secretUrl} />
      ) : (
        <>
          <Copyable
            label={t("address")}
            value={system === "Linux" ? url.replace(/^http/, "dav") : url}
          />
          <Copyable label={t("username")} value={username} />
          <Copyable label={t("password")} value={password} />
        </>
      )}
      {system === "Windows" && (
        <Copyable label={t("command")} value={`net use * ${target} /persistent:yes`} />
      )}
      {system === "Linux" && (
        <Copyable
          label={t("terminal")}
          value={`mkdir -p ~/Doorplate && sudo mount -t davfs -o uid=$USER,username=${username} ${url} ~/Doorplate`}
        />
      )}
      {system === "Windows" && !secretUrl && (
        <Text size="xs" c="dimmed">
          {t("windowsHelp")}
        </Text>
      )}
    </Stack>
  );
}

interface Props {
  label: string;
  drive: Result<"drives.add">;
  onClose: () => void;
}

/** Shows what the server will never show again, so only Done closes it. */
export function StepsDialog({ label, drive, onClose }: Props) {
  return (
    <Modal
      opened
      size="lg"
      title={t("stepsFor", { label })}
      withCloseButton={false}
      onClose={() => undefined}
    >
      <LeaveGuard loss={t("leaving")} />
      <Stack>
        <Alert color="yellow">{t("once")}</Alert>
        <Tabs defaultValue={drive.secretUrl ? "Windows" : thisSystem()} keepMounted={false}>
          <Tabs.List>
            {SYSTEMS.map((system) => (
              <Tabs.Tab key={system} value={system}>
                {system}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {SYSTEMS.map((system) => (
            <Tabs.Panel key={system} value={system}>
              <StepsOn system={system} drive={drive} />
            </Tabs.Panel>
          ))}
        </Tabs>
        <Group justify="flex-end">
          <Button onClick={onClose}>{parts("done")}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
