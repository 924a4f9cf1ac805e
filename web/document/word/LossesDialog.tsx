import { Button, Group, List, Modal, Stack, Text } from "@mantine/core";
import { useReturnFocus } from "../../parts/FormDialog.tsx";
import type { Losses } from "./losses.ts";
import { t } from "./strings.ts";

const MOST_NAMED = 8;

export function LossList({ losses }: { losses: Losses }) {
  return (
    <>
      <Text size="sm">{t("lossHint")}</Text>
      <List size="sm" spacing={6} className="wraps">
        {losses.map(({ kind, names }) => {
          const named = [...new Set(names.filter(Boolean))];
          return (
            <List.Item key={kind}>
              <b>{kind === "unknown" ? t(kind) : t(kind, { count: names.length })}</b>
              {named.slice(0, MOST_NAMED).map((name) => (
                <Text key={name} size="sm" lineClamp={2}>
                  {name}
                </Text>
              ))}
              {named.length > MOST_NAMED && t("more", { count: named.length - MOST_NAMED })}
            </List.Item>
          );
        })}
      </List>
    </>
  );
}

interface Props {
  losses: Losses;
  onAgree: () => void;
  onClose: () => void;
}

/** The page cannot tell what was deleted on purpose from what the editor dropped, so it asks. */
export function LossesDialog({ losses, onAgree, onClose }: Props) {
  useReturnFocus();
  return (
    <Modal opened title={t("lossTitle")} onClose={onClose}>
      <Stack gap="sm">
        <LossList losses={losses} />
        <Text size="sm">{t("lossAdvice")}</Text>
        <Group justify="flex-end" gap="sm">
          <Button data-autofocus variant="default" onClick={onClose}>
            {t("goBack")}
          </Button>
          <Button color="red" onClick={onAgree}>
            {t("saveWithout")}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
