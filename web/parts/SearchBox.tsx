import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { limits } from "../../client/protocol/limits.ts";

interface Props {
  label: string;
  initial?: string;
  onSearch: (text: string) => void;
}

export function SearchBox({ label, initial, onSearch }: Props) {
  const search = useDebouncedCallback(onSearch, 200);
  return (
    <TextInput
      type="search"
      flex="1 1 12rem"
      maw={420}
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      maxLength={limits.nameLength}
      defaultValue={initial}
      // A cell pasted from a spreadsheet brings its tab along.
      onChange={(event) => search(event.target.value.replace(/\p{Cc}/gu, " ").trim())}
    />
  );
}
