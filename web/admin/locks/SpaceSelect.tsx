import { NativeSelect } from "@mantine/core";
import { useResult } from "../../api/queries.ts";
import { t } from "./strings.ts";

/** As a command takes it. Neither field means the documents. */
export interface Space {
  app?: string;
  allApps?: boolean;
}

// No app's name can start with either.
const ALL = "*";
const DOCUMENTS = "/";

export function SpaceSelect({ value, onChange }: { value: Space; onChange: (to: Space) => void }) {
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
      value={value.app ?? (value.allApps ? ALL : DOCUMENTS)}
      onChange={({ target: { value: app } }) =>
        onChange(app === ALL ? { allApps: true } : app === DOCUMENTS ? {} : { app })
      }
    />
  );
}
