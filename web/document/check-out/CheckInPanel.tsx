import { Alert, Paper, Stack } from "@mantine/core";
import { IconClockExclamation } from "@tabler/icons-react";
import { useState } from "react";
import type { Document, Event } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { useResult } from "../../api/queries.ts";
import { nameOf } from "../../events/name-of.ts";
import { wording } from "../../events/wording.ts";
import { t as common } from "../../parts/strings.ts";
import { CheckIn } from "./CheckIn.tsx";
import { useIsDialogOpen } from "./one-form.ts";
import { t } from "./strings.ts";

const ENDINGS = ["expired", "broken", "replaced", "released"];

/** From the timeline, since a page that was offline has heard no push. */
function useEnding(id: string, fence: number | undefined) {
  const options = { enabled: fence !== undefined, gcTime: 0 };
  const { data, isFetching } = useResult("documents.timeline", { id, limit: 200 }, options);
  const event = data?.events.find((each) => each.fence === fence && ENDINGS.includes(each.type));
  return { event, looking: isFetching && !event };
}

interface EndedProps {
  event: Event | undefined;
  mayEdit: boolean;
  onClose: () => void;
}

function Ended({ event, mayEdit, onClose }: EndedProps) {
  const expired = event?.type === "expired";
  const by = event?.actor && t("endedBy", { name: nameOf(event.actor) });
  return (
    <Alert
      color="yellow"
      icon={<IconClockExclamation />}
      title={expired ? t("ranOut") : (by ?? t("checkOutEnded"))}
      className="wraps"
      withCloseButton
      closeButtonLabel={common("close")}
      onClose={onClose}
    >
      {event?.reason && <div>{wording.translateReason(event.reason)}</div>}
      {t(!mayEdit ? "draftOnly" : event && !expired ? "forcedCheckIn" : "lateCheckIn")}
    </Alert>
  );
}

/** The form of this person's check-out. If that ends without them, it stays and says why. */
export function CheckInPanel({ document, editing }: { document: Document; editing: Editing }) {
  const { holder, file } = editing;
  const [fence, setFence] = useState<number>();
  const inDialog = useIsDialogOpen();
  const held = !inDialog && holder === "checkout";
  const others = !inDialog && (holder === "nobody" || holder === "other");
  const latest = held ? file?.lock?.fence : others ? fence : undefined;
  if (latest !== fence) setFence(latest);

  const ended = others && fence !== undefined;
  const { event, looking } = useEnding(document.id, ended ? fence : undefined);
  if (ended && event?.type === "released") setFence(undefined);
  if (!held && !ended) return null;
  const mayEdit = document.may.edit && editing.phase !== "gone";
  const close = () => setFence(undefined);
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        {ended && !looking && <Ended event={event} mayEdit={mayEdit} onClose={close} />}
        <CheckIn document={document} onDone={close} />
      </Stack>
    </Paper>
  );
}
