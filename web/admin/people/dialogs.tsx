import { Checkbox, Text } from "@mantine/core";
import { useState } from "react";
import type { Person, Someone } from "../../../client/protocol/index.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { PersonPicker } from "../../parts/PersonPicker.tsx";
import { t as parts } from "../../parts/strings.ts";
import { FullNameField, PasswordField, UsernameField } from "../../sign-in/fields.tsx";
import { t } from "./strings.ts";

interface Props {
  person: Person;
  onClose: () => void;
}

function AdminField({ value, onChange }: { value: boolean; onChange: (value: boolean) => void }) {
  return (
    <Checkbox
      label={t("admin")}
      description={t("adminHint")}
      checked={value}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

export function AddPersonDialog({ onClose }: Pick<Props, "onClose">) {
  const [username, setUsername] = useState("");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [admin, setAdmin] = useState(false);
  const add = useCommand("people.add", {
    showsError: true,
    onSuccess({ userName }) {
      notifyDone(t("added", { name: userName }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("add")}
      action={t("addAction")}
      command={add}
      onSubmit={() => add.mutate({ username, name, password, admin })}
      onClose={onClose}
    >
      <UsernameField isNew autoFocus value={username} onChange={setUsername} />
      <FullNameField value={name} onChange={setName} />
      <PasswordField isNew value={password} onChange={setPassword} />
      <AdminField value={admin} onChange={setAdmin} />
    </FormDialog>
  );
}

export function EditPersonDialog({ person, onClose }: Props) {
  const [name, setName] = useState(person.userName);
  const [admin, setAdmin] = useState(person.admin);
  const update = useCommand("people.update", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("editOf", { name: person.userName })}
      action={parts("save")}
      command={update}
      onSubmit={() => update.mutate({ userId: person.userId, name, admin })}
      onClose={onClose}
    >
      <FullNameField value={name} onChange={setName} />
      <AdminField value={admin} onChange={setAdmin} />
    </FormDialog>
  );
}

export function NewPasswordDialog({ person: { userId, userName: name }, onClose }: Props) {
  const [password, setPassword] = useState("");
  const update = useCommand("people.update", {
    showsError: true,
    onSuccess() {
      notifyDone(t("passwordSet", { name }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("newPasswordOf", { name })}
      action={parts("save")}
      command={update}
      onSubmit={() => update.mutate({ userId, password })}
      onClose={onClose}
    >
      <Text size="sm">{t("newPasswordHint")}</Text>
      <PasswordField isNew autoFocus value={password} onChange={setPassword} />
    </FormDialog>
  );
}

export function DisableDialog({ person: { userId, userName: name }, onClose }: Props) {
  const update = useCommand("people.update", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      danger
      title={t("disableOf", { name })}
      action={t("disable")}
      command={update}
      onSubmit={() => update.mutate({ userId, disabled: true })}
      onClose={onClose}
    >
      <Text size="sm">{t("disableHint")}</Text>
    </FormDialog>
  );
}

export function ReplaceDialog({ person: { userId, userName: name }, onClose }: Props) {
  const [successor, setSuccessor] = useState<Someone | null>(null);
  const replace = useCommand("people.replace", {
    showsError: true,
    onSuccess({ documents }) {
      notifyDone(t("replaced", { count: documents }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("replaceOf", { name })}
      action={t("replaceAction")}
      command={replace}
      disabled={!successor || successor.userId === userId}
      onSubmit={() => replace.mutate({ userId, successorId: successor?.userId ?? "" })}
      onClose={onClose}
    >
      <Text size="sm">{t("replaceHint", { name })}</Text>
      <PersonPicker label={t("successor")} value={successor} onChange={setSuccessor} />
    </FormDialog>
  );
}
