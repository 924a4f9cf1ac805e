import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useState } from "react";
import { useBlocker } from "react-router";
import { useBeforeSignOut } from "../api/session.ts";
import { defineStrings } from "../language/strings.ts";

const t = defineStrings({
  title: ["Leave this page?", "要离开此页吗？", "要離開這個頁面嗎？"],
  stay: ["Stay", "留在此页", "留在這個頁面"],
  leave: ["Leave", "仍要离开", "仍要離開"],
  secret: [
    "You have not copied the key, and it cannot be shown again.",
    "你还没有复制密钥，离开后将无法再次查看。",
    "你還沒有複製金鑰，離開後就無法再次檢視。",
  ],
});

/** While it is mounted, a link, Back, signing out, a reload and closing the tab all ask first. */
export function LeaveGuard({ loss }: { loss: string }) {
  const blocker = useBlocker(true);
  const [signOut, setSignOut] = useState<() => void>();
  const [leaving, setLeaving] = useState(false);
  useBeforeSignOut(() => new Promise<void>((goOn) => setSignOut(() => goOn)));
  useWindowEvent("beforeunload", (event) => {
    if (!leaving) event.preventDefault();
  });

  function stay() {
    blocker.reset?.();
    setSignOut(undefined);
  }
  function leave() {
    setLeaving(signOut !== undefined);
    signOut?.();
    setSignOut(undefined);
    blocker.proceed?.();
  }
  if (blocker.state !== "blocked" && !signOut) return null;
  return (
    // Above the dialog that it may be guarding.
    <Modal opened title={t("title")} zIndex={250} onClose={stay}>
      <Stack>
        <Text size="sm">{loss}</Text>
        <Group justify="flex-end" gap="sm">
          <Button variant="default" onClick={leave}>
            {t("leave")}
          </Button>
          <Button data-autofocus onClick={stay}>
            {t("stay")}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

export const SecretGuard = () => <LeaveGuard loss={t("secret")} />;
