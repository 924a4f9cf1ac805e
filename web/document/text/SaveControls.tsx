import { Button, Text, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { isRefusal } from "../../../client/errors.ts";
import { limits } from "../../../client/protocol/limits.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyDone, notifyFailure, notifyFailureOf } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { saveContent } from "../content.ts";
import { LeaveDialog } from "./LeaveDialog.tsx";
import { t } from "./strings.ts";
import { encodeText } from "./text-file.ts";
import type { PageText } from "./use-text.ts";

/** What follows a save: go on editing, stop, or end the lock itself, even a check-out. */
type Then = "stay" | "stop" | "release";

interface Props {
  documentId: string;
  editing: Editing;
  text: PageText;
}

export function SaveControls({ documentId, editing, text }: Props) {
  const { working, unsaved } = text;
  const [comment, setComment] = useState("");
  const [leaving, setLeaving] = useState(false);
  const [converting, setConverting] = useState<{ then: Then; character: string }>();

  const save = useMutation({
    async mutationFn(then: Then) {
      const release = then === "release";
      const extras = { comment: comment.trim() || undefined, release: release || undefined };
      const saved = await editing.save(
        (under) =>
          working.save((bytes, draftId) =>
            saveContent(documentId, bytes, { ...under, ...extras, draftId }),
          ),
        { release },
      );
      if (then === "stop") await editing.stop();
      return saved;
    },
    onSuccess({ version }, then) {
      setComment("");
      if (then !== "stay") notifyDone(t("savedAs", { version }));
    },
    onError(error) {
      const kept = isRefusal(error) && error.refusal.draftId;
      notifyFailureOf(t(kept ? "refusedButKept" : "notSaved"), error);
    },
    onSettled: () => void refresh(),
  });

  function start(then: Then, convert = false) {
    const { base, text: typed } = working.state;
    if (!unsaved || !base?.file || save.isPending) return;
    const character = convert ? undefined : encodeText(typed, base.file).lacks;
    setLeaving(false);
    setConverting(character === undefined ? undefined : { then, character });
    if (character === undefined) save.mutate(then);
  }
  useHotkeys([["mod+S", () => start("stay")]], [], true);

  const stop = () => void editing.stop();
  const checkedOut = editing.file?.lock?.kind === "checkout";
  const awaited = Boolean(editing.file?.waiting.length);
  const handOver = () => (checkedOut ? editing.endCheckOut() : editing.stop()).catch(notifyFailure);

  return (
    <>
      <TextInput
        flex="1 1 13rem"
        miw="13rem"
        aria-label={t("comment")}
        placeholder={t("comment")}
        maxLength={limits.noteLength}
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      <Button
        disabled={!unsaved}
        loading={save.isPending && save.variables === "stay"}
        aria-keyshortcuts="Control+S"
        onClick={() => start("stay")}
      >
        {t("save")}
      </Button>
      {(awaited || checkedOut) && (
        <Button
          variant="default"
          loading={save.isPending && save.variables === "release"}
          onClick={() => (unsaved ? start("release") : void handOver())}
        >
          {awaited
            ? t(unsaved ? "saveAndHandOver" : "handOver")
            : t(unsaved ? "saveAndCheckIn" : "endCheckOut")}
        </Button>
      )}
      <Button variant="default" onClick={unsaved ? () => setLeaving(true) : stop}>
        {t("done")}
      </Button>

      {leaving && (
        <LeaveDialog
          working={working}
          onSave={() => start("stop")}
          onLeave={stop}
          onClose={() => setLeaving(false)}
        />
      )}
      {converting && (
        <FormDialog
          title={t("convertTitle")}
          action={t("convert")}
          command={{ isPending: false, error: null }}
          onSubmit={() => start(converting.then, true)}
          onClose={() => setConverting(undefined)}
        >
          <Text size="sm">
            {t("lacks", { ...converting, encoding: text.base?.file?.encoding ?? "" })}
          </Text>
        </FormDialog>
      )}
    </>
  );
}
