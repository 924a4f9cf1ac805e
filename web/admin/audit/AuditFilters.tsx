import { Badge, Button, Group, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { guestId } from "../../../client/protocol/guest.ts";
import type { AuditFilter } from "../../../client/protocol/history.ts";
import type { Someone } from "../../../client/protocol/index.ts";
import { useResult } from "../../api/queries.ts";
import { typeOptions } from "../../events/describe.ts";
import { localMidnight, useAddress } from "../../parts/address.ts";
import { PersonPicker } from "../../parts/PersonPicker.tsx";
import { t } from "./strings.ts";

/** The filters as the form holds them. Days are as a date field gives them, and inclusive. */
export interface Choices {
  /** With `app`, that app's own user. */
  person?: (Someone & { app?: string }) | null;
  file?: { id: string; name: string };
  type?: string;
  app?: string;
  from?: string;
  to?: string;
}

export function useChoices() {
  const [{ user, userName, userApp, file, fileName, type, app, from, to }, change] = useAddress();
  const choices: Choices = {
    person: user ? { userId: user, userName: userName ?? user, app: userApp } : undefined,
    file: file ? { id: file, name: fileName ?? file } : undefined,
    ...{ type, app, from, to },
  };
  const choose = ({ person, file, type, app, from, to }: Choices) =>
    change({
      ...{ user: person?.userId, userName: person?.userName, userApp: person?.app },
      ...{ file: file?.id, fileName: file?.name, type, app, from, to },
    });
  return [choices, choose] as const;
}

export const toFilter = ({ person, file, type, app, from, to }: Choices): AuditFilter => ({
  userId: person && app && !person.app ? guestId(person.userId) : person?.userId,
  fileId: file?.id,
  type,
  app: person?.app ?? app,
  from: localMidnight(from, 0),
  to: localMidnight(to, 1),
});

export function AuditFilters({
  value,
  onChange,
}: {
  value: Choices;
  onChange: (to: Choices) => void;
}) {
  const apps = useResult("apps.list", {}).data?.apps ?? [];
  const appsUser = value.person?.app && { name: value.person.userName, app: value.person.app };
  const any = { value: "", label: t("any") };
  const field = (name: "type" | "app" | "from" | "to") => ({
    value: value[name] ?? "",
    onChange: (event: { target: { value: string } }) =>
      onChange({ ...value, [name]: event.target.value || undefined }),
  });
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }} spacing="sm" verticalSpacing="xs">
        <PersonPicker
          withDisabled
          label={t("person")}
          value={value.person?.app ? null : (value.person ?? null)}
          onChange={(person) => onChange({ ...value, person })}
        />
        <NativeSelect label={t("event")} data={[any, ...typeOptions]} {...field("type")} />
        <TextInput type="date" label={t("from")} {...field("from")} />
        <TextInput type="date" label={t("to")} {...field("to")} />
        {apps.length > 0 && (
          <NativeSelect
            label={t("app")}
            data={[any, ...apps.map(({ name }) => name)]}
            {...field("app")}
            {...(appsUser && { value: appsUser.app, disabled: true })}
          />
        )}
      </SimpleGrid>
      {Object.values(value).some(Boolean) && (
        <Group gap="xs">
          {value.file && <Badge size="lg">{t("showingFile", value.file)}</Badge>}
          {appsUser && <Badge size="lg">{t("showingUser", appsUser)}</Badge>}
          <Button variant="subtle" size="compact-sm" onClick={() => onChange({})}>
            {t("clear")}
          </Button>
        </Group>
      )}
    </>
  );
}
