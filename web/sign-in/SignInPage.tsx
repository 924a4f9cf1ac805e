import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { signIn } from "../api/session.ts";
import { Refused } from "../parts/states.tsx";
import { Doorway } from "./Doorway.tsx";
import { PasswordField, UsernameField } from "./fields.tsx";
import { t } from "./strings.ts";

export function SignInPage() {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  return (
    <Doorway title={t("signIn")} onSubmit={() => attempt.mutate({ username, password })}>
      <UsernameField autoFocus value={username} onChange={setUsername} />
      <PasswordField value={password} onChange={setPassword} />
      <Refused error={attempt.error} />
      <Button type="submit" mt="xs" loading={attempt.isPending}>
        {t("signIn")}
      </Button>
      <Text size="xs" c="dimmed" ta="center">
        {t("signInHint")}
      </Text>
    </Doorway>
  );
}
