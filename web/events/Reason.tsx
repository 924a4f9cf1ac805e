import { Text } from "@mantine/core";
import type { Event } from "../../client/protocol/index.ts";
import { wording } from "./wording.ts";

/** The reason, note or comment that came with an event. */
export function Reason({ event }: { event: Event }) {
  const reason = wording.reasonOf(event);
  if (!reason) return null;
  return (
    <Text
      size="sm"
      mt={4}
      pl="xs"
      className="wraps"
      style={{
        whiteSpace: "pre-line",
        borderLeft: "2px solid var(--mantine-color-default-border)",
      }}
    >
      {reason}
    </Text>
  );
}
