import { NativeSelect } from "@mantine/core";
import { useResult } from "../../api/queries.ts";
import { t } from "./strings.ts";

// No app's name can be either.
const ALL = "";
const DOCUMENTS = "/";

/** A choice as a command takes it. Neither field means the documents. */
export const spaceOf = (app = ALL) =>
  app === ALL ? { allApps: true } : app === DOCUMENTS ? {} : { app };

export function SpaceSelect({
  value,
  onChange,
}: {
  value: string;
  onChange: (to: string) => void;
}) {
  const apps = useResult("apps.list", {}).data?.apps ?? [];
  if (apps.length === 0) return null;
  return (
    <NativeSelect
      aria-label={t("where")}
      data={[
        { value: ALL, label: t("everywhere") },
        { value: DOCUMENTS, label: t("documents") },
        ...apps.map(({ name }) => ({ value: name, label: t("app", { app: name }) })),
      ]}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
