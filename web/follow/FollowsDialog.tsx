import { Anchor, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { IconBell, IconFile, IconFolder } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Result } from "../../client/protocol/index.ts";
import { useCommand, useResult } from "../api/queries.ts";
import { documentPath, folderPath } from "../api/urls.ts";
import { locale } from "../language/language.ts";
import { useReturnFocus } from "../parts/FormDialog.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { t } from "./strings.ts";

type Follow = Result<"follows.list">["follows"][number];

const collator = new Intl.Collator(locale, { numeric: true });
const byName = (a: Follow, b: Follow) => collator.compare(a.name ?? "", b.name ?? "");

function Row({ id, kind, name }: Follow) {
  const remove = useCommand("follows.remove");
  const [Icon, pathOf] = kind === "folder" ? [IconFolder, folderPath] : [IconFile, documentPath];
  return (
    <Group role="listitem" wrap="nowrap" gap="sm">
      <Icon size={20} stroke={1.7} style={{ flex: "none" }} aria-hidden />
      <Text size="sm" flex={1} className="wraps" c={name === null ? "dimmed" : undefined}>
        {name === null ? (
          t("gone")
        ) : (
          <Anchor component={Link} to={pathOf(id)} c="inherit" inherit>
            {name}
          </Anchor>
        )}
      </Text>
      <Button variant="default" size="xs" onClick={() => remove.mutate({ id })}>
        {t("unfollow")}
      </Button>
    </Group>
  );
}

export function FollowsDialog({ onClose }: { onClose: () => void }) {
  useReturnFocus();
  const query = useResult("follows.list", {});
  return (
    <Modal opened title={t("following")} size="lg" onClose={onClose}>
      <Loaded query={query}>
        {({ follows }) =>
          follows.length === 0 ? (
            <Empty icon={<IconBell />} title={t("none")} hint={t("noneHint")} />
          ) : (
            <Stack role="list" gap="sm">
              {[...follows].sort(byName).map((follow) => (
                <Row key={follow.id} {...follow} />
              ))}
            </Stack>
          )
        }
      </Loaded>
    </Modal>
  );
}
