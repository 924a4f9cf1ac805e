import {
  Alert,
  Anchor,
  Button,
  Group,
  Modal,
  Progress,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import { Dropzone } from "@mantine/dropzone";
import { IconAlertTriangle, IconUpload } from "@tabler/icons-react";
import { useWindowEvent } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { Link } from "react-router";
import { isRefusal } from "../../../client/errors.ts";
import type { Document } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { checkSize } from "../../api/http.ts";
import { notifyDone, notifyFailureOf } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { describeError, OutcomeUnknown } from "../../api/refusals.ts";
import { useSession } from "../../api/session.ts";
import { apiUrl, comparePath } from "../../api/urls.ts";
import { writeFile } from "../../api/writes.ts";
import { formatSize } from "../../language/format.ts";
import { DropTarget } from "../../parts/DropTarget.tsx";
import { useReturnFocus } from "../../parts/FormDialog.tsx";
import { t as common } from "../../parts/strings.ts";
import { useComment } from "../../parts/use-comment.ts";
import { AlsoSubmit } from "../../workflow/moves/AlsoSubmit.tsx";
import { isComparable } from "../kinds.ts";
import { type Base, type Dropped, examine } from "./dropped.ts";
import { useAsOnlyForm } from "./one-form.ts";
import { Questions } from "./Questions.tsx";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  onDone?: () => void;
}

function Failure({ error, document, onDone }: Props & { error: Error }) {
  const refusal = isRefusal(error) ? error.refusal : undefined;
  const title = error instanceof OutcomeUnknown ? undefined : t("notCheckedIn");
  const version = Math.max(
    document.version,
    refusal?.code === "stale_version" ? refusal.version : 0,
  );
  return (
    <Alert color="red" icon={<IconAlertTriangle />} title={title} className="wraps">
      {refusal?.cause === "no_copy" ? t("unknownCopy") : describeError(error)}{" "}
      {refusal?.draftId && t("keptAsDraft")}
      {refusal?.draftId && isComparable(document) && (
        <Anchor
          component={Link}
          to={comparePath(document.id, version, refusal.draftId)}
          inherit
          display="block"
          mt={4}
          underline="always"
          onClick={onDone}
        >
          {t(refusal.code === "stale_version" ? "seeOverwritten" : "compareWith", { version })}
        </Anchor>
      )}
    </Alert>
  );
}

/** One drop checks a file in: under this person's check-out, or late, if it is free and unchanged. */
export function CheckIn({ document, onDone }: Props) {
  const { settings, person } = useSession();
  const [comment, setComment] = useComment(document.id);
  const [submitAt, setSubmitAt] = useState<number>();
  const [share, setShare] = useState(0);
  const [sentWhole, setSentWhole] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  const [doubted, setDoubted] = useState<Dropped | "several">();

  const checkIn = useMutation({
    mutationFn({ file, base, stop }: { file: File; base: Base; stop: AbortController }) {
      setShare(0);
      setSentWhole(false);
      const path = `/documents/${encodeURIComponent(document.id)}/check-in`;
      const url = apiUrl(path, { ...base, comment: comment.trim() || undefined, submitAt });
      function onProgress(sent: number) {
        setShare(sent);
        // Not the share itself, which a repeat starts again.
        if (sent === 1) setSentWhole(true);
      }
      const options = { onProgress, signal: stop.signal };
      return writeFile<{ version: number }>("POST", url, file, options);
    },
    onSuccess({ version }) {
      notifyDone(t("checkedIn", { name: document.name, version }));
      setComment("");
      setSubmitAt(undefined);
      onDone?.();
    },
    onError(error, { stop }) {
      // The form may be gone by now, as when the check-out ended during a long upload.
      if (!stop.signal.aborted && !form.current) notifyFailureOf(t("notCheckedIn"), error);
    },
    onSettled: () => void refresh(),
  });
  useWindowEvent("beforeunload", (event) => {
    if (checkIn.isPending) event.preventDefault();
  });

  function start(file: File, base: Base) {
    setDoubted(undefined);
    checkIn.mutate({ file, base, stop: new AbortController() });
  }
  const examining = useMutation({
    mutationFn(file: File) {
      checkSize(file, settings.maxUploadBytes);
      return examine(file, document.id, person.userId);
    },
  });
  function receive([file, ...others]: File[]) {
    checkIn.reset();
    examining.reset();
    setDoubted(others.length > 0 ? "several" : undefined);
    if (!file || others.length > 0) return;
    // Given here, this is called for the latest drop alone.
    examining.mutate(file, {
      onSuccess(dropped) {
        if (dropped.base && dropped.doubts.length === 0) start(file, dropped.base);
        else setDoubted(dropped);
      },
    });
  }

  const cancelled = checkIn.isError && checkIn.variables.stop.signal.aborted;
  const error = examining.error ?? (cancelled ? null : checkIn.error);
  return (
    <Stack gap="sm" ref={form}>
      <TextInput
        label={t("comment")}
        maxLength={limits.noteLength}
        disabled={checkIn.isPending}
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      <AlsoSubmit
        document={document}
        disabled={checkIn.isPending}
        value={submitAt}
        onChange={setSubmitAt}
      />
      {checkIn.isPending ? (
        <Group wrap="nowrap" mih={84}>
          <Stack gap={6} flex={1} className="wraps">
            <Text size="sm">
              {t("sending", {
                name: checkIn.variables.file.name,
                sent: formatSize(share * checkIn.variables.file.size),
                size: formatSize(checkIn.variables.file.size),
              })}
            </Text>
            <Progress value={Math.floor(share * 100)} aria-label={t("progress")} />
          </Stack>
          <Button variant="default" onClick={() => checkIn.variables.stop.abort()}>
            {common("cancel")}
          </Button>
        </Group>
      ) : (
        <Dropzone
          loading={examining.isPending}
          onDrop={receive}
          activateOnDrag={false}
          useFsAccessApi={false}
          inputProps={{ "aria-label": t("choose") }}
        >
          <Group justify="center" wrap="nowrap" mih={50}>
            <IconUpload size={26} stroke={1.5} style={{ flex: "none" }} aria-hidden />
            <div>
              <Text fw={500}>{t("drop")}</Text>
              <Text size="sm" c="dimmed">
                {t("orChoose")}
              </Text>
            </div>
          </Group>
        </Dropzone>
      )}
      {!checkIn.isPending && <DropTarget title={t("dropping")} onDrop={receive} />}
      {doubted === "several" && <Alert color="yellow">{t("onlyOne")}</Alert>}
      {cancelled && sentWhole && <Alert color="yellow">{t("mayHaveArrived")}</Alert>}
      {error && <Failure error={error} document={document} onDone={onDone} />}
      {typeof doubted === "object" && (
        <Questions
          documentId={document.id}
          dropped={doubted}
          onAnswer={(base) => start(doubted.file, base)}
          onClose={() => setDoubted(undefined)}
        />
      )}
    </Stack>
  );
}

export function CheckInDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  useReturnFocus();
  useAsOnlyForm();
  return (
    <Modal opened title={t("checkInOf", document)} closeOnClickOutside={false} onClose={onClose}>
      <CheckIn document={document} onDone={onClose} />
    </Modal>
  );
}
