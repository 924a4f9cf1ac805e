import { Alert, Paper, Stack, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Someone } from "../../../client/protocol/index.ts";
import { notifyFailure } from "../../api/notify.ts";
import { useResult } from "../../api/queries.ts";
import { formatNames } from "../../events/name-of.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import type { Spot } from "../folders/drop-spots.ts";
import { type Place, top, useFolder, viewOf, wayTo } from "../folders/places.ts";
import { Tree } from "../folders/Tree.tsx";
import { idsOf, type Item, nameOf, parentOf } from "../items.ts";
import { moveAsShown, notifyMoved } from "../moving.tsx";
import { t } from "./strings.ts";

interface Props {
  items: Item[];
  /** Where they were dropped, so that it only remains to agree. */
  to?: Spot;
  onClose: () => void;
}

const namesOf = (people: Someone[], all: "everyone" | "everyoneElse") =>
  formatNames(
    people.map((one) => (one.userId === "everyone:" ? { userId: "", userName: t(all) } : one)),
  );

export function MoveDialog({ items, to: given, onClose }: Props) {
  const [picked, setPicked] = useState<Place | undefined>(given);
  const [start] = useState(() => items[0] && parentOf(items[0]));
  const { data: folder } = useFolder(picked ? picked.id : start);
  const there = items.every((item) => picked?.id && parentOf(item) === picked.id);
  const to = picked && !picked.view && !there ? picked : undefined;
  const ids = idsOf(items);

  const move = useMutation({
    async mutationFn(to: Spot) {
      if (!(await moveAsShown(items, to, preview.data))) return;
      notifyMoved(items, to);
      onClose();
    },
    // The dialog may have been closed while it waited.
    onError: (error) => document.querySelector("[role=dialog]") ?? notifyFailure(error),
  });
  const preview = useResult(
    "items.move",
    { ...ids, folderId: to?.id ?? null, preview: true },
    { enabled: to !== undefined && !move.isPending, gcTime: 0 },
  );
  const { gaining = [], losing = [] } = (to && !preview.error ? preview.data : undefined) ?? {};
  const changes = gaining.length + losing.length > 0;
  const what = nameOf(items);

  return (
    <FormDialog
      title={given ? t("moveTo", { what, name: given.name }) : t("moveOf", { what })}
      action={t(changes ? "moveAnyway" : "moveHere")}
      command={{ isPending: move.isPending, error: move.error ?? (to && preview.error) }}
      disabled={!to}
      onSubmit={() => to && move.mutate(to)}
      onClose={onClose}
    >
      {/* Of one height, so that the warning moves no folder from under the pointer. */}
      <Stack h={given ? undefined : "min(26rem, 55vh)"}>
        {!given && (
          <Paper withBorder p={4} flex={1} mih={0} display="grid">
            <Tree
              roots={[viewOf("shared"), top]}
              way={folder ? wayTo(folder) : picked ? [picked] : []}
              without={ids.folderIds}
              onChoose={(place) => {
                move.reset();
                setPicked(place);
              }}
            />
          </Paper>
        )}
        {changes && (
          <Alert color="yellow" icon={<IconUsers />} title={t("readersChange")} flex="none">
            <div style={{ maxHeight: "20vh", overflowY: "auto" }}>
              {gaining.length > 0 && (
                <Text size="sm">{t("gaining", { names: namesOf(gaining, "everyone") })}</Text>
              )}
              {losing.length > 0 && (
                <Text size="sm">{t("losing", { names: namesOf(losing, "everyoneElse") })}</Text>
              )}
            </div>
          </Alert>
        )}
      </Stack>
    </FormDialog>
  );
}
