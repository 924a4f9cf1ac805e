import { Checkbox, Text, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Document, Lock } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { useFileUpdates } from "../../../client/react.ts";
import { useCommand } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { formatDuration, formatTime } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { useNow } from "../../parts/Time.tsx";
import { downloadCopy } from "../content.ts";
import { msUntil, toFieldValue, usualDue } from "./due.ts";
import { t } from "./strings.ts";

/** With `lock`, the terms of its extension, which never brings its due time forward. */
export function useTerms(lock?: Lock) {
  const { policy } = useSession();
  const now = useNow();
  const dueNow = lock && new Date(lock.expiresAt);
  const [due, setDue] = useState(() => toFieldValue(usualDue(policy, dueNow)));
  const [note, setNote] = useState(lock?.note ?? "");
  // The field has no seconds.
  const chosen = dueNow && due === toFieldValue(dueNow) ? dueNow : new Date(due);
  const most = formatDuration(policy.maxCheckoutMs);
  const leftMs = chosen.getTime() - now;
  const tooLate = leftMs > policy.maxCheckoutMs && t("dueTooLate", { most });
  const earlier =
    dueNow && chosen < dueNow && t("dueEarlier", { time: formatTime(lock.expiresAt) });
  const fault = leftMs > 0 ? earlier || tooLate : t("dueInPast");
  return {
    valid: !fault,
    read: () => ({ ttlMs: msUntil(chosen), note: note.trim() }),
    fields: (
      <>
        <Textarea
          data-autofocus
          label={t("note")}
          description={t("noteHint")}
          maxLength={limits.noteLength}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <TextInput
          type="datetime-local"
          label={t("due")}
          description={t("dueHint", { most })}
          error={fault}
          value={due}
          onChange={(event) => setDue(event.target.value)}
        />
      </>
    ),
  };
}

interface CheckOutProps {
  document: Document;
  checkOut: (terms: { ttlMs: number; note?: string }) => Promise<void>;
  onClose: () => void;
}

export function CheckOutDialog({ document, checkOut, onClose }: CheckOutProps) {
  const terms = useTerms();
  const [withCopy, setWithCopy] = useState(true);
  const command = useMutation({
    mutationFn: checkOut,
    onSuccess() {
      if (withCopy) downloadCopy(document);
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("checkOutOf", document)}
      action={t("checkOut")}
      command={command}
      disabled={!terms.valid}
      onSubmit={() => {
        const { ttlMs, note } = terms.read();
        command.mutate({ ttlMs, note: note || undefined });
      }}
      onClose={onClose}
    >
      {terms.fields}
      <Checkbox
        label={t("withCopy")}
        checked={withCopy}
        onChange={(event) => setWithCopy(event.target.checked)}
      />
    </FormDialog>
  );
}

interface Props {
  /** The signed-in person's check-out. */
  lock: Lock;
  name: string;
  onClose: () => void;
}

export function ExtendDialog({ lock: opened, name, onClose }: Props) {
  // Another tab may extend it while this is open.
  const [lock, setLock] = useState(opened);
  useFileUpdates(opened.fileId, (update) => {
    const live = update.state?.lock;
    if (live?.userId === opened.userId) setLock(live);
  });
  const terms = useTerms(lock);
  const extend = useCommand("locks.extend", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("extendOf", { name })}
      action={t("extend")}
      command={extend}
      disabled={!terms.valid}
      onSubmit={() => {
        const { ttlMs, note } = terms.read();
        extend.mutate({ fileId: lock.fileId, ttlMs, note: note || null });
      }}
      onClose={onClose}
    >
      {terms.fields}
    </FormDialog>
  );
}

export function DiscardDialog({ lock: { fileId, fence }, name, onClose }: Props) {
  const discard = useCommand("locks.discard", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      danger
      title={t("discardOf", { name })}
      action={t("discard")}
      command={discard}
      onSubmit={() => discard.mutate({ fileId, fence })}
      onClose={onClose}
    >
      <Text size="sm">{t("discardHint")}</Text>
    </FormDialog>
  );
}
