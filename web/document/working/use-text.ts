import { useWindowEvent } from "@mantine/hooks";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { Document } from "../../../client/protocol/index.ts";
import { type Editing, usePush } from "../../../client/react.ts";
import { notifyDone } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { useBeforeSignOut, useSession } from "../../api/session.ts";
import { useContent } from "../content.ts";
import { isEditable } from "../kinds.ts";
import { t } from "../text/strings.ts";
import { useEncoding } from "../text/use-encoding.ts";
import { useWordVerdict } from "../word/verdict.ts";
import { WorkingText } from "./working-text.ts";

export type PageText = ReturnType<typeof useText>;

const farewells = {
  server: "keptOnLeaving",
  browser: "keptInBrowser",
  nowhere: "keptInTab",
} as const;

/** Ties the page's text to its lock, to the newest version and to the life of the page. */
export function useText(document: Document, editing: Editing) {
  const { id, name, version } = document;
  const { phase, online, setBaseVersion, stop } = editing;
  const { userId } = useSession().person;
  const [working] = useState(() => new WorkingText(userId, id));
  const state = useSyncExternalStore(working.subscribe, () => working.state);
  const word = useWordVerdict(document, state);
  const editable = isEditable(document) || word.editable;
  const content = useContent(id, version, editable && !word.checking);
  const { said, pick } = useEncoding(id, content.data?.version);

  // A Word file is judged version by version, and the one before may still be on screen.
  const judged = word.editable && !word.checking && content.data?.version === version;
  const followed = isEditable(document) || judged ? content.data : undefined;
  useEffect(() => {
    if (followed) working.follow(followed, name, said);
  }, [working, followed, name, said]);

  // The lock may have come first, as after a reload. What is already typed may still be saved.
  const barred = word.barred && !state.unsaved && phase === "editing";
  useEffect(() => {
    if (barred) void stop();
  }, [barred, stop]);

  const shownVersion = state.base?.version;
  useEffect(() => {
    // A lost lock is retaken only if the file is as it was at the loss.
    if (shownVersion !== undefined && phase !== "lost") setBaseVersion(shownVersion);
  }, [shownVersion, phase, setBaseVersion]);

  const newest = Math.max(version, editing.file?.version ?? 0);
  /** The unsaved text is not built on the newest version, and has to be merged with it. */
  const overtaken =
    state.unsaved && !state.saving && newest > (shownVersion ?? Infinity) && phase !== "gone";
  const ready = editing.writable && state.base?.file !== undefined && !overtaken;
  useEffect(() => working.setWritable(ready), [working, ready]);

  usePush("drafts.changed", () => void working.review());
  // Not before the lock's fate is known, which decides whose word on the draft counts.
  const inTouch = online && !editing.unconfirmed && shownVersion !== undefined;
  useEffect(() => {
    if (inTouch) void working.review().then(working.keep);
  }, [working, inTouch]);

  useEffect(
    () => () => {
      if (!working.state.unsaved) return;
      void working.keep().then(() => {
        const place = working.state.kept;
        if (place && !working.state.saving) notifyDone(t(farewells[place]));
        return refresh("drafts.list");
      });
    },
    [working],
  );

  useBeforeSignOut(() => working.keep().then(stop));
  useWindowEvent("pagehide", () => void working.keep());
  useWindowEvent("blur", () => void working.keep());
  useWindowEvent("beforeunload", (event) => {
    void working.keep();
    if (state.unsaved && phase === "editing") event.preventDefault();
  });

  return {
    ...state,
    working,
    content,
    pick,
    editable,
    word,
    newest,
    overtaken,
    // Not before `working` has heard, or typing would open for a moment before the search for a draft.
    writable: ready && state.writable && !state.resuming,
  };
}
