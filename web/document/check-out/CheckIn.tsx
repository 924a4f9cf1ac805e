import {
  Alert,
  Button,
  Checkbox,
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
import { isRefusal } from "../../../client/errors.ts";
import type { Document } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { checkSize, send } from "../../api/http.ts";
import { notifyDone, notifyFailureOf } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { describeError } from "../../api/refusals.ts";
import { useSession } from "../../api/session.ts";
import { apiUrl } from "../../api/urls.ts";
import { formatSize } from "../../language/format.ts";
import { DropTarget } from "../../parts/DropTarget.tsx";
import { FormDialog, useReturnFocus } from "../../parts/FormDialog.tsx";
import { t as common } from "../../parts/strings.ts";
import { doubtsAbout } from "./doubts.ts";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  onDone?: () => void;
}

/** One drop checks a file in: under this person's check-out, or late, if it is free and unchanged. */
export function CheckIn({ document, onDone }: Props) {
  const { settings } = useSession();
  const [comment, setComment] = useState("");
  const [submitAt, setSubmitAt] = useState<number>();
  const [share, setShare] = useState(0);
  const form = useRef<HTMLDivElement>(null);
  const [doubted, setDoubted] = useState<{ file: File; doubts: string[] } | "several">();

  const checkIn = useMutation({
    mutationFn({ file, stop }: { file: File; stop: AbortController }) {
      checkSize(file, settings.maxUploadBytes);
      setShare(0);
      const path = `/documents/${encodeURIComponent(document.id)}/check-in`;
      const url = apiUrl(path, { comment: comment.trim() || undefined, submitAt });
      const options = { onProgress: setShare, signal: stop.signal };
      return send<{ version: number }>("POST", url, file, options);
    },
    onSuccess({ version }) {
      notifyDone(t("checkedIn", { name: document.name, version }));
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

  function start(file: File) {
    setDoubted(undefined);
    checkIn.mutate({ file, stop: new AbortController() });
  }
  function receive([file, ...others]: File[]) {
    checkIn.reset();
    if (!file) return;
    const doubts = doubtsAbout(file, document);
    if (others.length > 0) setDoubted("several");
    else if (doubts.length > 0) setDoubted({ file, doubts });
    else start(file);
  }

  const error = checkIn.variables?.stop.signal.aborted ? null : checkIn.error;
  return (
    <Stack gap="sm" ref={form}>
      <TextInput
        label={t("comment")}
        maxLength={limits.noteLength}
        disabled={checkIn.isPending}
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      {document.workflow && (
        <Checkbox
          label={t("alsoSubmit")}
          disabled={checkIn.isPending}
          checked={submitAt !== undefined}
          onChange={({ target }) =>
            setSubmitAt(target.checked ? document.workflow?.position : undefined)
          }
        />
      )}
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
      {error && (
        <Alert color="red" icon={<IconAlertTriangle />} title={t("notCheckedIn")} className="wraps">
          {describeError(error)} {isRefusal(error) && error.refusal.draftId && t("keptAsDraft")}
        </Alert>
      )}
      {typeof doubted === "object" && (
        <FormDialog
          title={t("rightFile")}
          action={t("checkInAnyway")}
          command={checkIn}
          onSubmit={() => start(doubted.file)}
          onClose={() => setDoubted(undefined)}
        >
          {doubted.doubts.map((doubt) => (
            <Alert key={doubt} color="yellow" icon={<IconAlertTriangle />}>
              {doubt}
            </Alert>
          ))}
        </FormDialog>
      )}
    </Stack>
  );
}

export function CheckInDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  useReturnFocus();
  return (
    <Modal opened title={t("checkInOf", document)} closeOnClickOutside={false} onClose={onClose}>
      <CheckIn document={document} onDone={onClose} />
    </Modal>
  );
}
