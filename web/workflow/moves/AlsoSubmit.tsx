import { Checkbox, Text } from "@mantine/core";
import type { Document } from "../../../client/protocol/index.ts";
import { formatNames } from "../../events/name-of.ts";
import { t as shared } from "../strings.ts";
import { voidedBySave } from "../wording.ts";
import { finishes, Outcome } from "./Outcome.tsx";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  disabled: boolean;
  /** The position at which it was ticked. */
  value: number | undefined;
  onChange: (position: number | undefined) => void;
}

/** For a check-in, which one drop sends: so what it would do is said before the drop. */
export function AlsoSubmit({ document, disabled, value, onChange }: Props) {
  if (!document.workflow) return null;
  const voided = voidedBySave(document.workflow);
  const workflow = { ...document.workflow, passes: document.workflow.passes && !voided.length };
  const ticked = value !== undefined;
  return (
    <>
      {voided.length > 0 && (
        <Text size="sm">{shared("saveVoids", { names: formatNames(voided) })}</Text>
      )}
      {(workflow.may.submit || ticked) && (
        <Checkbox
          label={t(finishes(workflow) ? "alsoFinish" : "alsoSubmit")}
          disabled={disabled}
          checked={ticked}
          onChange={({ target }) => onChange(target.checked ? workflow.position : undefined)}
        />
      )}
      {value === workflow.position && (
        <Outcome workflow={workflow} version={document.version + 1} />
      )}
    </>
  );
}
