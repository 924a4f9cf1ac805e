import { Button, Group, Text } from "@mantine/core";
import { IconChevronLeft, IconChevronRight } from "@tabler/icons-react";
import type { Paging } from "../api/queries.ts";
import { t } from "./strings.ts";

export function Pager({ paging: { number, previous, next } }: { paging: Paging }) {
  if (number === 1 && !next) return null;
  return (
    <Group justify="center" component="nav" aria-label={t("pages")}>
      <Button
        variant="default"
        size="xs"
        leftSection={<IconChevronLeft size={14} />}
        disabled={!previous}
        onClick={previous}
      >
        {t("previous")}
      </Button>
      <Text size="sm" c="dimmed" aria-live="polite">
        {t("page", { number })}
      </Text>
      <Button
        variant="default"
        size="xs"
        rightSection={<IconChevronRight size={14} />}
        disabled={!next}
        onClick={next}
      >
        {t("next")}
      </Button>
    </Group>
  );
}
