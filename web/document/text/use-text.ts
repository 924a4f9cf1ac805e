import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { useEffect, useState, useSyncExternalStore } from "react";
import type { Document } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyDone } from "../../api/notify.ts";
import { refresh } from "../../api/queries.ts";
import { useBeforeSignOut, useSession } from "../../api/session.ts";
import { useContent } from "../content.ts";
import { isEditable } from "../kinds.ts";
import { t } from "./strings.ts";
import type { Encoding } from "./text-file.ts";
import { WorkingText } from "./working-text.ts";

/** The encoding that this person picked for a document, remembered by the browser. */
export function usePickedEncoding(documentId: string) {
  const key = `doorplate.encoding ${useSession().person.userId} ${documentId}`;
  const [picked, pick, unpick] = useLocalStorage<Encoding | undefined>({
    key,
    getInitialValueInEffect: false,
  });
  return { picked, pick, unpick };
}

export type PageText = ReturnType<typeof useText>;

/** Ties the page's text to its lock, to the newest version and to the life of the page. */
export function useText(document: Document, editing: Editing) {
  const { id, name, version } = document;
  const { phase, online, loss, setBaseVersion, stop } = editing;
  const { userId } = useSession().person;
  const [working] = useState(() => new WorkingText(userId, id));
  const state = useSyncExternalStore(working.subscribe, () => working.state);
  const { picked } = usePickedEncoding(id);
  const editable = isEditable(document);
  const content = useContent(id, version, editable);

  useEffect(() => {
    if (editable && content.data) working.follow(content.data, name, picked);
  }, [working, editable, content.data, name, picked]);

  const shownVersion = state.base?.version;
  useEffect(() => {
    // A lost lock is retaken only if the file is as it was at the loss.
    if (shownVersion !== undefined && phase !== "lost") setBaseVersion(shownVersion);
  }, [shownVersion, phase, setBaseVersion]);

  const moved = loss?.reason === "replaced" && (loss.event?.actor?.userId ?? userId) === userId;
  useEffect(() => {
    if (moved) working.noteMoved();
  }, [working, moved]);

  const ready = editing.writable && state.base?.file !== undefined;
  useEffect(() => {
    if (ready) void working.resume();
    else if (working.state.unsaved) void working.keep().then(() => refresh("drafts.list"));
  }, [working, ready]);

  useEffect(() => {
    if (online) void working.keep();
  }, [working, online]);

  useEffect(
    () => () => {
      if (!working.state.unsaved) return;
      void working.keep().then(() => {
        notifyDone(t(working.state.kept === "nowhere" ? "keptInTab" : "keptOnLeaving"));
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

  return { ...state, working, content, writable: ready && !state.resuming };
}
