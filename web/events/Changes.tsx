import { Text } from "@mantine/core";
import type { NamedEvent } from "../../client/protocol/index.ts";
import { wording } from "./wording.ts";

/** What changed, before and after, a line for each field. */
export function Changes({
  of: { changes = [], people },
}: {
  of: Pick<NamedEvent, "changes" | "people">;
}) {
  return changes.map((change) => (
    <Text key={change.field} size="xs" className="wraps">
      {wording.whatChanged(change, people)}
    </Text>
  ));
}
