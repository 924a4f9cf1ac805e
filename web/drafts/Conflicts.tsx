import { Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { type Choice, choices, type Merging, type Place } from "./merging.ts";
import { t } from "./strings.ts";

/** More cards than this would slow each key. The next ones appear as these are settled. */
const MOST_OPEN = 20;

interface Props {
  merging: Merging;
  /** Who saved the other side. */
  name: string;
  onChoose: (index: number, choice: Choice) => void;
}

function Side({ label, lines }: { label: string; lines: string[] }) {
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      {lines.length > 0 ? (
        <pre className="conflict-lines" tabIndex={0}>
          {lines.join("\n")}
        </pre>
      ) : (
        <Text size="sm" fs="italic">
          {t("noLines")}
        </Text>
      )}
    </div>
  );
}

function Card({
  place,
  index,
  name,
  onChoose,
}: Omit<Props, "merging"> & { place: Place; index: number }) {
  const title = t("conflict", { number: index + 1, line: place.from + 1 });
  return (
    <Paper
      withBorder
      p="sm"
      role="group"
      aria-label={title}
      className="conflict"
      data-open={!place.choice || undefined}
    >
      <Group justify="space-between" gap="xs" mb="xs">
        <Text size="sm" fw={600}>
          {title}
        </Text>
        {place.choice === "typed" ? (
          <Text size="sm">{t("settledByTyping")}</Text>
        ) : (
          <Group gap={6}>
            {choices.map((choice) => (
              <Button
                key={choice}
                size="xs"
                variant={place.choice === choice ? "filled" : "default"}
                aria-pressed={place.choice === choice}
                onClick={() => onChoose(index, choice)}
              >
                {t(choice)}
              </Button>
            ))}
          </Group>
        )}
      </Group>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs">
        <Side label={t("theirSide", { name })} lines={place.theirs} />
        <Side label={t("mySide")} lines={place.mine} />
      </SimpleGrid>
    </Paper>
  );
}

/** Each place that both sides changed, with the choice of one, the other or both. */
export function Conflicts({ merging: { places }, ...rest }: Props) {
  const firstOpen = places.findIndex(({ choice }) => !choice);
  const middle = firstOpen === -1 ? places.length : firstOpen;
  const from = Math.max(0, middle - MOST_OPEN);
  return (
    <Stack gap="xs">
      {places.slice(from, middle + MOST_OPEN).map((place, at) => (
        <Card key={from + at} {...rest} place={place} index={from + at} />
      ))}
    </Stack>
  );
}
