import { Badge } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import type { Lock } from "../../client/protocol/index.ts";
import { useSession } from "../api/session.ts";
import { formatTime } from "../language/format.ts";
import { t } from "./strings.ts";

function describe({ turn, kind, awaySince, userName: name }: Lock, mine: boolean) {
  if (turn) return mine ? t("yourTurn") : t("turnOf", { name });
  if (kind === "checkout") return mine ? t("checkedOutByYou") : t("checkedOutBy", { name });
  return mine ? t("lockedByYou") : t(awaySince ? "lockedByAway" : "lockedBy", { name });
}

export function LockBadge({ lock }: { lock: Lock }) {
  const mine = useSession().person.userId === lock.userId;
  const since = t("since", { time: formatTime(lock.acquiredAt) });
  return (
    <Badge
      size="lg"
      fz="xs"
      px={8}
      maw="100%"
      color={mine ? undefined : "yellow"}
      leftSection={<IconLock size={14} />}
      title={lock.note ? `${since}\n${lock.note}` : since}
    >
      {describe(lock, mine)}
    </Badge>
  );
}
