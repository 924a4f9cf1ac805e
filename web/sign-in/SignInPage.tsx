import { Button, Divider, Text } from "@mantine/core";
import { IconBuilding } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { isRefusal } from "../../client/errors.ts";
import { signIn } from "../api/session.ts";
import { Loading, Refused } from "../parts/states.tsx";
import { t as parts } from "../parts/strings.ts";
import { useChoosingPassword } from "./choosing-password.ts";
import { useCompanyAccount } from "./company-account.ts";
import { Doorway } from "./Doorway.tsx";
import { PasswordField, UsernameField } from "./fields.tsx";
import { NewPasswordFields } from "./NewPasswordFields.tsx";
import { t } from "./strings.ts";

interface FirstProps {
  first: { username: string; password: string };
  onCancel: () => void;
}

function ReplaceFirstPassword({ first, onCancel }: FirstProps) {
  const [newPassword, setNewPassword] = useState("");
  const attempt = useChoosingPassword(() => signIn({ ...first, newPassword }), "wrong_password", {
    username: first.username,
    password: newPassword,
  });
  return (
    <Doorway title={t("choose")} hint={t("chooseHint")} onSubmit={attempt.mutate}>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={first.username} />
      <NewPasswordFields autoFocus value={newPassword} onChange={setNewPassword} />
      <Refused error={attempt.error} />
      <Button type="submit" mt="xs" loading={attempt.isPending}>
        {t("saveAndSignIn")}
      </Button>
      <Button variant="subtle" onClick={onCancel}>
        {parts("cancel")}
      </Button>
    </Doorway>
  );
}

export function SignInPage() {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({ mutationFn: signIn });
  const { offer, known, start, error } = useCompanyAccount();
  const { error: refused, variables: first } = attempt;
  if (first && isRefusal(refused) && refused.refusal.cause === "must_change_password") {
    return <ReplaceFirstPassword first={first} onCancel={attempt.reset} />;
  }
  if (!known) return <Loading />;
  return (
    <Doorway
      title={t("signIn")}
      // A name that is copied from a spreadsheet may bring a tab along.
      onSubmit={() => attempt.mutate({ username: username.trim(), password })}
    >
      {offer && (
        <>
          <Button
            autoFocus
            h="auto"
            py={10}
            styles={{ label: { whiteSpace: "normal", lineHeight: 1.3 } }}
            leftSection={<IconBuilding size={18} />}
            loading={start.isPending}
            onClick={() => {
              attempt.reset();
              start.mutate();
            }}
          >
            {offer.label ?? t("withCompany")}
          </Button>
          <Refused error={attempt.isIdle && error} />
          <Divider label={t("orPassword")} />
        </>
      )}
      <UsernameField autoFocus={!offer} value={username} onChange={setUsername} />
      <PasswordField value={password} onChange={setPassword} />
      <Refused error={attempt.error} />
      <Button
        type="submit"
        mt="xs"
        variant={offer ? "default" : "filled"}
        loading={attempt.isPending}
      >
        {t("signIn")}
      </Button>
      <Text size="xs" c="dimmed" ta="center">
        {t("signInHint")}
      </Text>
    </Doorway>
  );
}
