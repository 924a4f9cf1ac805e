import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { limits } from "../../client/protocol/limits.ts";

interface Props {
  label: string;
  /** The search in force, which trails what is being typed. */
  value: string;
  onSearch: (text: string) => void;
}

export function SearchBox({ label, value, onSearch }: Props) {
  const search = useDebouncedCallback(onSearch, 200);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (box.current && box.current !== document.activeElement) box.current.value = value;
  }, [value]);
  return (
    <TextInput
      ref={box}
      type="search"
      flex="1 1 10rem"
      maw={420}
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      maxLength={limits.nameLength}
      // A cell pasted from a spreadsheet brings its tab along.
      onChange={(event) => search(event.target.value.replace(/\p{Cc}/gu, " ").trim())}
    />
  );
}
