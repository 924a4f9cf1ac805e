import { Textarea } from "@mantine/core";
import { limits } from "../../client/protocol/limits.ts";

interface Props {
  label: string;
  description?: string;
  required?: boolean;
  /** Another field comes first, so this one does not take the focus. */
  secondary?: boolean;
  value: string;
  onChange: (value: string) => void;
}

/** The reason or comment that a dialog asks for. */
export function NoteField({ onChange, secondary, ...props }: Props) {
  return (
    <Textarea
      {...props}
      data-autofocus={!secondary || undefined}
      maxLength={limits.noteLength}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
