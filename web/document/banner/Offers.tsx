import { Button, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Document, Lock } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyFailure } from "../../api/notify.ts";
import { useSession } from "../../api/session.ts";
import { useBrowserOffer } from "../../browser-editor/offer.tsx";
import { formatDuration } from "../../language/format.ts";
import { ForceUnlockDialog } from "../../parts/ForceUnlockDialog.tsx";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { CheckOutDialog, DiscardDialog, ExtendDialog } from "../check-out/dialogs.tsx";
import { usualTtlMs } from "../check-out/due.ts";
import { downloadCopy } from "../content.ts";
import type { PageText } from "../working/use-text.ts";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  editing: Editing;
  text: PageText;
}

function AskDialog({ editing, onClose }: { editing: Editing; onClose: () => void }) {
  const { turnMs } = useSession().settings;
  const [note, setNote] = useState("");
  const ask = useMutation({
    mutationFn: () => editing.ask(note.trim() || undefined),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={t("ask")}
      action={t("joinLine")}
      command={ask}
      onSubmit={() => ask.mutate()}
      onClose={onClose}
    >
      <Text size="sm">{t("askHint", { time: formatDuration(turnMs) })}</Text>
      <Textarea
        data-autofocus
        label={t("askNote")}
        maxLength={limits.noteLength}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
    </FormDialog>
  );
}

/** What someone who is not editing here can do next. The first button is the likeliest. */
export function Offers({ document, editing, text }: Props) {
  const { person, policy } = useSession();
  const { phase, holder, place } = editing;
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = () => setDialog(undefined);
  const action = useMutation({
    mutationFn: (run: () => Promise<unknown>) => run(),
    onError: notifyFailure,
  });
  const lock = editing.file?.lock;
  const isWord = text.word.editable;
  // Taking a Word file from their own open program would refuse its next save, with no merge to follow.
  const editable = text.editable && !(isWord && lock?.via && lock.userId === person.userId);

  const offers: { label: string; onClick: () => void; main?: boolean }[] = [];
  const offer = (label: string, run: () => Promise<unknown>, main = false) =>
    offers.push({ label, main, onClick: () => action.mutate(run) });
  const offerDialog = (label: string, opened: ReactNode, main = false) =>
    offers.push({ label, main, onClick: () => setDialog(opened) });

  async function checkOut(due: { ttlMs: number; note?: string }) {
    await editing.stop();
    await editing.checkOut(due);
  }
  function offerToTake() {
    if (editable) offer(t("edit"), editing.edit, true);
    if (!editable || isWord) {
      const take = () => checkOut({ ttlMs: usualTtlMs(policy) }).then(() => downloadCopy(document));
      offer(t("checkOutAndDownload"), take, !editable);
    }
  }
  function offerToForce(lock: Lock) {
    const takeUp = (givenTo: string | undefined) => {
      if (givenTo === person.userId && editable) action.mutate(editing.edit);
    };
    const props = { lock, name: document.name, onClose, onUnlocked: takeUp };
    offerDialog(t("forceUnlock"), <ForceUnlockDialog {...props} />);
  }

  if (phase === "reading" || phase === "lost") {
    if (!lock && document.may.edit) {
      offerToTake();
      offerDialog(
        t(editable && !isWord ? "checkOut" : "checkOutWithNote"),
        <CheckOutDialog {...{ document, checkOut, onClose }} />,
      );
    } else if (holder === "turn") {
      offerToTake();
      offer(t("passOn"), editing.withdraw);
    } else if (holder === "elsewhere") {
      if (editable) offer(t("continueHere"), editing.continueHere, true);
      // Checking out would take the lock from their own open program, and refuse its next save.
      else if (!lock?.via) offerToTake();
    } else if (lock && holder === "checkout") {
      const props = { lock, name: document.name, onClose };
      if (editable)
        offer(t(phase === "lost" || lock.via ? "continueHere" : "edit"), editing.edit, true);
      offerDialog(t("extend"), <ExtendDialog {...props} />);
      offerDialog(t("discard"), <DiscardDialog {...props} />);
    } else if (lock) {
      if (place) offer(t("leaveLine"), editing.withdraw);
      else if (document.may.edit)
        offerDialog(t("ask"), <AskDialog {...{ editing, onClose }} />, true);
      if (document.may.force) offerToForce(lock);
    }
    if (phase === "lost") offer(t("dismiss"), editing.stop);
  }
  const inBrowser = useBrowserOffer(document, editing, { run: action.mutate, setDialog });
  if (inBrowser) offers.splice(editable ? 1 : 0, 0, inBrowser);
  for (const later of offers.filter(({ main }) => main).slice(1)) later.main = false;

  return (
    <>
      {offers.map(({ label, main, onClick }) => (
        <Button
          key={label}
          variant={main ? "filled" : "default"}
          loading={main && (action.isPending || (text.word.checking && holder !== "other"))}
          onClick={onClick}
        >
          {label}
        </Button>
      ))}
      {dialog}
    </>
  );
}
