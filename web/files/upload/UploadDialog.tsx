import { Alert, Divider, Fieldset, Progress, Stack, Text } from "@mantine/core";
import { useForceUpdate, useThrottledCallback, useWindowEvent } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { AccessFields } from "../../access/AccessFields.tsx";
import { defaultSharing, toAccess } from "../../access/sharing.ts";
import { notifyDone } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { OutcomeUnknown } from "../../api/refusals.ts";
import { useSession } from "../../api/session.ts";
import { formatSize } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { t as parts } from "../../parts/strings.ts";
import type { Spot } from "../folders/drop-spots.ts";
import { t as files } from "../strings.ts";
import type { Picked } from "./picked.ts";
import { Answers, FileRow, FolderRow } from "./rows.tsx";
import { t } from "./strings.ts";
import { type FileJob, isAsked, isOver, Upload } from "./upload.ts";

const ROWS_SHOWN = 50;
const STOPPED = "upload stopped";

const storedIn = ({ files }: Upload) => files.filter(({ stored }) => stored).length;
const bytesOf = (jobs: FileJob[]) => jobs.reduce((sum, { file }) => sum + file.size, 0);
const someOf = (names: string[]) => names.slice(0, 5).join(", ") + (names.length > 5 ? "…" : "");

/** What needs the person comes first, since a long list is cut short. */
const urgencyOf = (job: FileJob) =>
  job.error ? 3 : !isAsked(job) ? 0 : job.namesake?.base && !job.namesake.doubts.length ? 1 : 2;

/** The file that was on its way may have been stored by the time the request was given up. */
function notifyStopped(upload: Upload) {
  const stored = storedIn(upload);
  const name = upload.sending?.job.path;
  notifications.show({
    id: STOPPED,
    title: stored > 0 ? t("stoppedAfter", { stored, total: upload.files.length }) : t("stopped"),
    message: name && t("mayHaveArrived", { name }),
    color: "yellow",
    autoClose: false,
    closeButtonProps: { "aria-label": parts("close") },
  });
}

function notifyFinished(upload: Upload) {
  const stored = storedIn(upload);
  const made = [...upload.folders.values()].filter(({ made }) => made).length;
  if (stored > 0) notifyDone(t("uploaded", { count: stored }));
  else notifyDone(made > 0 ? t("foldersMade", { count: made }) : t("noFilesSent"));
}

function Overall({ upload: { files, sending } }: { upload: Upload }) {
  const over = files.filter(isOver);
  const size = bytesOf(files);
  const sent = bytesOf(over) + (sending ? sending.share * sending.job.file.size : 0);
  const counts = { done: over.length, total: files.length };
  return (
    <Stack gap={4}>
      <Progress value={size && (sent / size) * 100} aria-label={t("progress")} />
      <Text size="xs" c="dimmed" truncate>
        {t("overall", { ...counts, sent: formatSize(sent), size: formatSize(size) })}
        {sending && ` · ${sending.job.path}`}
      </Text>
    </Stack>
  );
}

interface Props {
  /** It grows if more is dropped on the open dialog. */
  picks: Picked[];
  to: Spot;
  onClose: () => void;
}

/** Nothing leaves the browser until it is settled who may see it, and what becomes of namesakes. */
export function UploadDialog({ picks, to, onClose }: Props) {
  const { policy, settings, person } = useSession();
  const [sharing, setSharing] = useState(() => defaultSharing(policy));
  const [upload] = useState(
    () => new Upload(to.id, { userId: person.userId, maxBytes: settings.maxUploadBytes }),
  );
  const redraw = useForceUpdate();
  const redrawSoon = useThrottledCallback(redraw, 100);
  useEffect(() => upload.changes.add(redrawSoon), [upload, redrawSoon]);
  useEffect(() => {
    for (const picked of picks) upload.add(picked);
    redraw();
  }, [upload, picks, redraw]);

  const running = useRef<AbortController>(null);
  const sending = useMutation({
    async mutationFn(signal: AbortSignal) {
      try {
        if (!(await upload.send(toAccess(sharing), signal))) return;
        notifyFinished(upload);
      } catch (error) {
        if (!signal.aborted && !(error instanceof OutcomeUnknown)) throw error;
        // Sent again from here, it would be another request, and might be a second document.
        notifyStopped(upload);
      }
      if (!signal.aborted) onClose();
    },
    onSettled() {
      running.current = null;
      void refresh("folders.list");
    },
  });
  /** `isPending` comes a render too late for the second click of two. */
  function start() {
    if (running.current) return;
    running.current = new AbortController();
    sending.mutate(running.current.signal);
  }
  // The look for namesakes now says what arrived last time.
  useEffect(() => void notifications.hide(STOPPED), []);
  useEffect(() => () => running.current?.abort(), []);
  useWindowEvent("beforeunload", (event) => {
    if (sending.isPending) event.preventDefault();
  });

  const { destination, litter, unreadable } = upload;
  const onAnswer: Upload["answer"] = (jobs, answer) => {
    upload.answer(jobs, answer);
    redraw();
  };
  const asked = upload.files.filter(isAsked);
  const folders = [...upload.folders.values()].filter(
    ({ parent, error }) => parent === destination || error,
  );
  const listed = upload.files
    .filter((job) => job.folder === destination || urgencyOf(job) > 0)
    .sort((a, b) => urgencyOf(b) - urgencyOf(a));
  const hidden = Math.max(0, listed.length - ROWS_SHOWN) + Math.max(0, folders.length - ROWS_SHOWN);
  const count = upload.files.length;
  const anything = count + folders.length > 0 || litter.length + unreadable.length === 0;
  const needsAccess = upload.files.some(
    ({ folder, answer }) => folder.id === null && (answer ?? "both") === "both",
  );
  const title =
    count > 0 ? t("uploadOf", { count }) : t("uploadFolders", { count: upload.folders.size });

  return (
    <FormDialog
      ready
      size="lg"
      title={anything ? title : t("nothing")}
      action={files("upload")}
      command={sending}
      disabled={!anything || (upload.unanswered && !sending.isPending)}
      onSubmit={start}
      onClose={onClose}
    >
      <Text size="sm" c="dimmed">
        {t("into", to)} · {upload.looking ? t("looking") : formatSize(bytesOf(upload.files))}
      </Text>
      <Fieldset variant="unstyled" disabled={sending.isPending} miw={0}>
        <Stack>
          {asked.length > 1 && (
            <Alert color="yellow" role="note" py="xs">
              {t("sameNames", { count: asked.length })}
              <Answers
                label={t("sameNames", { count: asked.length })}
                jobs={asked}
                onAnswer={onAnswer}
              />
            </Alert>
          )}
          <Stack gap="sm" role="list" mah="40vh" tabIndex={0} style={{ overflowY: "auto" }}>
            {folders.slice(0, ROWS_SHOWN).map((job) => (
              <FolderRow key={job.path} job={job} />
            ))}
            {listed.slice(0, ROWS_SHOWN).map((job) => (
              <FileRow key={upload.files.indexOf(job)} job={job} onAnswer={onAnswer} />
            ))}
          </Stack>
          {hidden > 0 && <Text size="sm">{t("andMore", { count: hidden })}</Text>}
          {litter.length > 0 && (
            <Text size="xs" c="dimmed">
              {t("litter", { count: litter.length, names: someOf([...new Set(litter)]) })}
            </Text>
          )}
          {unreadable.length > 0 && (
            <Alert color="yellow">{t("unreadable", { names: someOf(unreadable) })}</Alert>
          )}
          {needsAccess && (
            <>
              <Divider />
              <AccessFields value={sharing} onChange={setSharing} />
            </>
          )}
        </Stack>
      </Fieldset>
      {(sending.isPending || storedIn(upload) > 0) && <Overall upload={upload} />}
    </FormDialog>
  );
}
