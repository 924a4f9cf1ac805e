import { Button, TextInput } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Encoding } from "../../../client/protocol/text-file.ts";
import { isRefusal } from "../../../client/errors.ts";
import type { Document } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyDone, notifyFailure, notifyFailureOf } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { saveContent } from "../content.ts";
import { ConvertDialog } from "../text/ConvertDialog.tsx";
import type { Misfit } from "../text/encode-text.ts";
import { t } from "../text/strings.ts";
import { type Losses, lossesBetween } from "../word/losses.ts";
import { LossesDialog } from "../word/LossesDialog.tsx";
import { LeaveDialog } from "./LeaveDialog.tsx";
import type { PageText } from "./use-text.ts";
import type { TextState } from "./working-text.ts";

interface Saving {
  /** What follows the save: go on editing, stop, or end the lock itself, even a check-out. */
  after: "stay" | "stop" | "release";
  convertTo?: Encoding;
  /** They have been told what a Word file loses, and agree. */
  agreed?: boolean;
}

function lossesOf({ base, text }: TextState): Losses {
  if (!base || typeof text === "string") return [];
  text.finish?.();
  return lossesBetween(base.bytes, text.bytes());
}

interface Props {
  document: Document;
  editing: Editing;
  text: PageText;
  /** Kept above, so that it outlasts a lock that is lost and taken again. */
  commenting: [string, (comment: string) => void];
}

export function SaveControls({ document, editing, text, commenting }: Props) {
  const [comment, setComment] = commenting;
  const { working, unsaved } = text;
  const [leaving, setLeaving] = useState(false);
  const [converting, setConverting] = useState<Saving & { misfit: Misfit }>();
  const [losing, setLosing] = useState<Saving & { losses: Losses }>();

  const checkedOut = editing.file?.lock?.kind === "checkout";
  const awaited = Boolean(editing.file?.waiting.length);
  const handOver = () => (checkedOut ? editing.endCheckOut() : editing.stop());

  function store({ after, convertTo }: Saving) {
    const release = after === "release";
    const extras = { comment: comment.trim() || undefined, release: release || undefined };
    return editing.save(
      (under) =>
        working.save(({ bytes, encoding }, draftId) => {
          // UTF-8 goes without saying, until something else has been said.
          const said = encoding === "UTF-8" && !document.encoding ? undefined : encoding;
          return saveContent(document.id, bytes, { ...under, ...extras, draftId, encoding: said });
        }, convertTo),
      { release },
    );
  }

  const save = useMutation({
    // One that is asked for while another is on its way waits, and saves what that one left.
    scope: { id: `save ${document.id}` },
    async mutationFn(saving: Saving) {
      const needed = working.state.unsaved;
      const losses = needed && !saving.agreed ? lossesOf(working.state) : [];
      if (losses.length > 0) {
        setLosing({ ...saving, losses });
        return;
      }
      const { misfit } = needed ? working.encode(saving.convertTo) : {};
      if (misfit) {
        setConverting({ ...saving, misfit });
        return;
      }
      if (needed) {
        await store(saving);
        setComment("");
      } else if (saving.after === "release") await handOver();
      if (saving.after === "stay") return;
      notifyDone(t("savedAs", { version: working.state.base?.version ?? 0 }));
      await editing.stop();
    },
    onError(error) {
      const kept = isRefusal(error) && error.refusal.draftId;
      notifyFailureOf(t(kept ? "refusedButKept" : "notSaved"), error);
    },
    onSettled: () => void refresh(),
  });

  function start(saving: Saving) {
    setLeaving(false);
    setConverting(undefined);
    setLosing(undefined);
    save.mutate(saving);
  }
  useHotkeys([["mod+S", () => start({ after: "stay" })]], [], true);

  const stop = () => void editing.stop();
  const isDoing = (after: Saving["after"]) => save.isPending && save.variables.after === after;

  return (
    <>
      <TextInput
        className="banner-extra"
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
        loading={isDoing("stay")}
        aria-keyshortcuts="Control+S"
        onClick={() => start({ after: "stay" })}
      >
        {t("save")}
      </Button>
      {(awaited || checkedOut) && (
        <Button
          variant="default"
          loading={isDoing("release")}
          onClick={() =>
            unsaved ? start({ after: "release" }) : void handOver().catch(notifyFailure)
          }
        >
          {awaited
            ? t(unsaved ? "saveAndHandOver" : "handOver")
            : t(unsaved ? "saveAndCheckIn" : "endCheckOut")}
        </Button>
      )}
      <Button
        variant="default"
        loading={isDoing("stop")}
        onClick={unsaved ? () => setLeaving(true) : stop}
      >
        {t("done")}
      </Button>

      {leaving && (
        <LeaveDialog
          working={working}
          onSave={() => start({ after: "stop" })}
          onLeave={stop}
          onClose={() => setLeaving(false)}
        />
      )}
      {losing && (
        <LossesDialog
          losses={losing.losses}
          onAgree={() => start({ after: losing.after, agreed: true })}
          onClose={() => setLosing(undefined)}
        />
      )}
      {converting && (
        <ConvertDialog
          misfit={converting.misfit}
          encode={(convertTo) => working.encode(convertTo)}
          onChoose={(convertTo) => start({ after: converting.after, convertTo })}
          onClose={() => setConverting(undefined)}
        />
      )}
    </>
  );
}
