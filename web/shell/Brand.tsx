import { Group, Text } from "@mantine/core";

export function Brand({ size = 28 }: { size?: number }) {
  return (
    <Group gap={10} wrap="nowrap">
      <img src="icon.svg" alt="" width={size} height={size} />
      <Text span fz={size * 0.64} fw={650} lts="-0.01em" c="var(--mantine-color-text)">
        Doorplate
      </Text>
    </Group>
  );
}
