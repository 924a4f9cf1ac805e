import { Box, Divider, Fieldset, Group, Progress, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { notifications } from "@mantine/notifications";
import { IconCheck } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { limits } from "../../client/protocol/limits.ts";
import { AccessFields } from "../access/AccessFields.tsx";
import { defaultSharing, toAccess } from "../access/sharing.ts";
import { checkSize } from "../api/http.ts";
import { notifyDone } from "../api/notify.ts";
import { useResult } from "../api/queries.ts";
import { describeError, OutcomeUnknown } from "../api/refusals.ts";
import { useSession } from "../api/session.ts";
import { apiUrl } from "../api/urls.ts";
import { writeFile } from "../api/writes.ts";
import { formatSize } from "../language/format.ts";
import { FileIcon } from "../parts/FileIcon.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { t as parts } from "../parts/strings.ts";
import { t } from "./strings.ts";

type Outcome = { share: number } | { error: unknown } | "stored";

/** Looking for a namesake costs a search for each file. */
const NAMESAKES_CHECKED = 10;

function Row({ file, outcome, check }: { file: File; outcome?: Outcome; check: boolean }) {
  const { name, size } = file;
  const { data } = useResult(
    "documents.list",
    { search: name.slice(0, limits.nameLength) },
    { enabled: check && !outcome },
  );
  const twin = !outcome && data?.documents.some((document) => document.name === name);
  return (
    <Group gap="sm" wrap="nowrap" role="listitem">
      <FileIcon name={name} />
      <Box flex={1} className="wraps">
        <Text size="sm" fw={500}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {formatSize(size)}
        </Text>
        {twin && (
          <Text size="xs" c="var(--mantine-color-yellow-light-color)">
            {t("sameName")}
          </Text>
        )}
        {typeof outcome === "object" &&
          ("share" in outcome ? (
            <Progress mt={4} value={outcome.share * 100} aria-label={t("progressOf", { name })} />
          ) : (
            <Text size="xs" c="var(--mantine-color-error)" role="alert">
              {describeError(outcome.error)}
            </Text>
          ))}
      </Box>
      {outcome === "stored" && <IconCheck size={20} role="img" title={t("stored")} />}
    </Group>
  );
}

/** The file that was on its way may have been stored by the time the request was given up. */
function notifyStopped(name: string, stored: number, total: number) {
  notifications.show({
    title: stored > 0 ? t("stoppedAfter", { stored, total }) : t("stopped"),
    message: t("mayHaveArrived", { name }),
    color: "yellow",
    autoClose: false,
    closeButtonProps: { "aria-label": parts("close") },
  });
}

/** Nothing leaves the browser until it is settled who may see it. */
export function UploadDialog({ files, onClose }: { files: File[]; onClose: () => void }) {
  const { policy, settings } = useSession();
  const [sharing, setSharing] = useState(() => defaultSharing(policy));
  const [outcomes, setOutcomes] = useState(new Map<File, Outcome>());
  const left = files.filter((file) => outcomes.get(file) !== "stored");
  const running = useRef<AbortController>(null);

  const upload = useMutation({
    async mutationFn(signal: AbortSignal) {
      const access = JSON.stringify(toAccess(sharing));
      let stored = files.length - left.length;
      for (const file of left) {
        const report = (outcome: Outcome) => setOutcomes((all) => new Map(all).set(file, outcome));
        try {
          checkSize(file, settings.maxUploadBytes);
          report({ share: 0 });
          await writeFile("POST", apiUrl("/documents", { name: file.name, access }), file, {
            signal,
            onProgress: (share) => report({ share }),
          });
          report("stored");
          stored++;
        } catch (error) {
          if (signal.aborted || error instanceof OutcomeUnknown) {
            notifyStopped(file.name, stored, files.length);
            // Sent again from here, it would be another request, and might be a second document.
            if (!signal.aborted) onClose();
            return;
          }
          report({ error });
        }
      }
    },
    onSettled() {
      running.current = null;
    },
  });

  /** `isPending` comes a render too late for the second click of two. */
  function start() {
    if (running.current) return;
    running.current = new AbortController();
    upload.mutate(running.current.signal);
  }

  const finished = left.length === 0 && !upload.isPending;
  const finish = useEffectEvent(() => {
    notifyDone(t("uploaded", { count: files.length }));
    onClose();
  });
  useEffect(() => {
    if (finished) finish();
  }, [finished]);
  useEffect(() => () => running.current?.abort(), []);
  useWindowEvent("beforeunload", (event) => {
    if (upload.isPending) event.preventDefault();
  });

  return (
    <FormDialog
      ready
      title={t("uploadOf", { count: files.length })}
      action={t("upload")}
      command={upload}
      onSubmit={start}
      onClose={onClose}
    >
      <Stack gap="sm" role="list">
        {files.map((file, index) => (
          <Row
            key={index}
            file={file}
            outcome={outcomes.get(file)}
            check={index < NAMESAKES_CHECKED}
          />
        ))}
      </Stack>
      <Divider />
      <Fieldset variant="unstyled" disabled={upload.isPending}>
        <AccessFields value={sharing} onChange={setSharing} />
      </Fieldset>
    </FormDialog>
  );
}
