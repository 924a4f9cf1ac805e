import { Alert, Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { setUp } from "../api/session.ts";
import { Refused } from "../parts/states.tsx";
import { Doorway } from "./Doorway.tsx";
import { FullNameField, PasswordField, UsernameField } from "./fields.tsx";
import { t } from "./strings.ts";

export function SetUpPage() {
  const secret = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const [username, setUsername] = useState("");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const attempt = useMutation({
    mutationFn: setUp,
    onSuccess: () => navigate("/", { replace: true }),
  });
  return (
    <Doorway
      title={t("welcome")}
      hint={t("setUpHint")}
      onSubmit={() => attempt.mutate({ secret, username, name, password })}
    >
      {!secret && <Alert color="yellow">{t("noSecret")}</Alert>}
      <UsernameField isNew autoFocus value={username} onChange={setUsername} />
      <FullNameField value={name} onChange={setName} />
      <PasswordField isNew value={password} onChange={setPassword} />
      <Refused error={attempt.error} />
      <Button type="submit" mt="xs" disabled={!secret} loading={attempt.isPending}>
        {t("createAdmin")}
      </Button>
    </Doorway>
  );
}
