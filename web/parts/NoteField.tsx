import { Textarea } from "@mantine/core";
import { limits } from "../../client/protocol/limits.ts";

interface Props {
  label: string;
  description?: string;
  required?: boolean;
  value: string;
  onChange: (value: string) => void;
}

/** The reason or comment that a dialog asks for. */
export function NoteField({ onChange, ...props }: Props) {
  return (
    <Textarea
      {...props}
      data-autofocus
      maxLength={limits.noteLength}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
