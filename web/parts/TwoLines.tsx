import { Text } from "@mantine/core";
import type { ReactNode } from "react";

/** A cell's main fact, with a quieter one below it. */
export function TwoLines({ children, below }: { children: ReactNode; below?: ReactNode }) {
  return (
    <div className="wraps">
      {children}
      {below && (
        <Text size="xs" c="dimmed" component="div">
          {below}
        </Text>
      )}
    </div>
  );
}
