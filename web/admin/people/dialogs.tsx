import { Checkbox, SimpleGrid, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import type { Person, Someone } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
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

/** The fields for a department and a phone, and what they hold as a command takes it. */
function useContact(person?: Person) {
  const [typed, setTyped] = useState({ department: person?.department, phone: person?.phone });
  const fields = (
    <SimpleGrid cols={{ base: 1, xs: 2 }}>
      {(["department", "phone"] as const).map((name) => (
        <TextInput
          key={name}
          label={t(name)}
          autoComplete="off"
          maxLength={limits.nameLength}
          value={typed[name] ?? ""}
          onChange={(event) => setTyped({ ...typed, [name]: event.target.value })}
        />
      ))}
    </SimpleGrid>
  );
  const contact = {
    department: typed.department?.trim() || null,
    phone: typed.phone?.trim() || null,
  };
  return [contact, fields] as const;
}

export function AddPersonDialog({ onClose }: Pick<Props, "onClose">) {
  const [username, setUsername] = useState("");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [admin, setAdmin] = useState(false);
  const [contact, contactFields] = useContact();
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
      onSubmit={() => add.mutate({ username, name, password, admin, ...contact })}
      onClose={onClose}
    >
      <UsernameField isNew autoFocus value={username} onChange={setUsername} />
      <FullNameField value={name} onChange={setName} />
      {contactFields}
      <PasswordField isNew label={t("firstPassword")} value={password} onChange={setPassword} />
      <AdminField value={admin} onChange={setAdmin} />
    </FormDialog>
  );
}

export function EditPersonDialog({ person, onClose }: Props) {
  const [name, setName] = useState(person.userName);
  const [admin, setAdmin] = useState(person.admin);
  const [contact, contactFields] = useContact(person);
  const update = useCommand("people.update", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("editOf", { name: person.userName })}
      action={parts("save")}
      command={update}
      onSubmit={() => update.mutate({ userId: person.userId, name, admin, ...contact })}
      onClose={onClose}
    >
      <FullNameField value={name} onChange={setName} />
      {contactFields}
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

export function UnlinkDialog({ person: { userId, userName: name }, onClose }: Props) {
  const update = useCommand("people.update", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      danger
      title={t("unlinkOf", { name })}
      action={t("unlinkAction")}
      command={update}
      onSubmit={() => update.mutate({ userId, oidcLinked: false })}
      onClose={onClose}
    >
      <Text size="sm">{t("unlinkHint", { userId })}</Text>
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
