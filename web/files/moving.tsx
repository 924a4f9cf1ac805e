import { Anchor } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import type { Result } from "../../client/protocol/index.ts";
import { call } from "../api/connection.ts";
import { refresh } from "../api/queries.ts";
import { write } from "../api/writes.ts";
import { t as parts } from "../parts/strings.ts";
import type { Spot } from "./folders/drop-spots.ts";
import { idsOf, type Item, nameOf } from "./items.ts";
import { t } from "./strings.ts";

type Readers = Result<"items.move">;

const changesIn = ({ gaining, losing }: Readers) => [
  ...gaining.map(({ userId }) => `+${userId}`),
  ...losing.map(({ userId }) => `-${userId}`),
];

/** Moves them and gives true, unless that would change who can read in a way that was not `shown`. */
export async function moveAsShown(items: Item[], to: Spot, shown?: Readers) {
  const body = { ...idsOf(items), folderId: to.id };
  try {
    const known = shown ? changesIn(shown) : [];
    const now = changesIn(await call("items.move", { ...body, preview: true }));
    if (now.some((change) => !known.includes(change))) return false;
    await write("items.move", body);
    return true;
  } finally {
    void refresh();
  }
}

export function notifyMoved(items: Item[], to: Spot, undo?: () => void) {
  const id = notifications.show({
    role: "status",
    autoClose: undo && 10_000,
    closeButtonProps: { "aria-label": parts("close") },
    message: (
      <span className="wraps">
        {t("moved", { what: nameOf(items), name: to.name })}
        {undo && (
          <Anchor
            component="button"
            inherit
            fw={600}
            ml="sm"
            onClick={() => {
              notifications.hide(id);
              undo();
            }}
          >
            {t("undo")}
          </Anchor>
        )}
      </span>
    ),
  });
}
