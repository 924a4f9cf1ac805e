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
  const box = useRef<HTMLInputElement>(null);
  const sent = useRef("");
  const search = useDebouncedCallback((typed: string) => {
    // A cell pasted from a spreadsheet brings its tab along.
    sent.current = typed.replace(/\p{Cc}/gu, " ").trim();
    if (sent.current !== value) onSearch(sent.current);
  }, 200);
  useEffect(() => {
    if (box.current && value !== sent.current) box.current.value = sent.current = value;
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
      // The letters of "hetong" are on their way to 合同, and match nothing.
      onChange={({ target, nativeEvent }) => {
        if (!(nativeEvent as InputEvent).isComposing) search(target.value);
      }}
      onCompositionEnd={({ currentTarget }) => search(currentTarget.value)}
    />
  );
}
