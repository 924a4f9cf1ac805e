import { Select } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { useResult } from "../../api/queries.ts";
import { describeError } from "../../api/refusals.ts";
import { TwoLines } from "../../parts/TwoLines.tsx";
import { formatWay, type Plan } from "../wording.ts";
import { t } from "./strings.ts";

/** Fills the editor from another document, so that the copy can be adjusted before it is saved. */
export function CopySteps({ except, onCopy }: { except: string; onCopy: (steps: Plan[]) => void }) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 200);
  const { data, error } = useResult(
    "documents.list",
    { view: "steps", search, limit: 30 },
    { placeholderData: keepPreviousData },
  );
  const sources = data?.documents.filter(({ id }) => id !== except) ?? [];
  const stepsOf = (source: string | null) =>
    sources.find(({ id }) => id === source)?.workflow?.steps ?? [];
  return (
    <Select
      searchable
      label={t("copyFrom")}
      placeholder={t("findFile")}
      nothingFoundMessage={error ? describeError(error) : t("noneWithSteps")}
      data={sources.map(({ id, name }) => ({ value: id, label: name }))}
      filter={({ options }) => options}
      renderOption={({ option }) => (
        <TwoLines below={formatWay(stepsOf(option.value))}>{option.label}</TwoLines>
      )}
      searchValue={typed}
      onSearchChange={setTyped}
      value={null}
      onChange={(source) => onCopy(stepsOf(source))}
    />
  );
}
