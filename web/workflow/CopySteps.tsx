import { Select } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { useResult } from "../api/queries.ts";
import { describeError } from "../api/refusals.ts";
import { TwoLines } from "../parts/TwoLines.tsx";
import type { Step } from "./StepFields.tsx";
import { t } from "./strings.ts";

/** Fills the editor from another document, so that the copy can be adjusted before it is saved. */
export function CopySteps({ except, onCopy }: { except: string; onCopy: (steps: Step[]) => void }) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 200);
  const { data, error } = useResult(
    "documents.list",
    { search, limit: 200 },
    { placeholderData: keepPreviousData },
  );
  const sources = data?.documents.filter(({ id, workflow }) => workflow && id !== except) ?? [];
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
        <TwoLines
          below={stepsOf(option.value)
            .map(({ name }) => name)
            .join(" → ")}
        >
          {option.label}
        </TwoLines>
      )}
      searchValue={typed}
      onSearchChange={setTyped}
      value={null}
      onChange={(source) => onCopy(stepsOf(source))}
    />
  );
}
