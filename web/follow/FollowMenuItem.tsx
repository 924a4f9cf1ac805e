import { Menu } from "@mantine/core";
import { IconBell, IconBellOff } from "@tabler/icons-react";
import type { Body } from "../../client/protocol/index.ts";
import { notifyDone } from "../api/notify.ts";
import { useCommand, useResult } from "../api/queries.ts";
import { t } from "./strings.ts";

type Item = Body<"follows.add">;

function useFollowing({ documentId, folderId }: Item) {
  const id = documentId ?? folderId ?? "";
  const follows = Boolean(useResult("follows.list", { id }).data?.follows.length);
  const add = useCommand("follows.add", { onSuccess: () => notifyDone(t("followed")) });
  const remove = useCommand("follows.remove", { onSuccess: () => notifyDone(t("unfollowed")) });
  return follows
    ? { label: t("unfollow"), Icon: IconBellOff, onClick: () => remove.mutate({ id }) }
    : { label: t("follow"), Icon: IconBell, onClick: () => add.mutate({ documentId, folderId }) };
}

export function FollowMenuItem(item: Item) {
  const { label, Icon, onClick } = useFollowing(item);
  return (
    <Menu.Item leftSection={<Icon size={16} />} onClick={onClick}>
      {label}
    </Menu.Item>
  );
}
