import { Button, Title } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { isRefusal } from "../../client/errors.ts";
import type { Document, Result } from "../../client/protocol/index.ts";
import { useEditing, useFileUpdates, usePush } from "../../client/react.ts";
import { notifyDone } from "../api/notify.ts";
import { refresh, useResult } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { t as banner } from "../document/banner/strings.ts";
import { Words } from "../document/banner/Words.tsx";
import { Failed, Loading } from "../parts/states.tsx";
import { usePageTitle } from "../shell/title.ts";
import { EditorFrame, type Send } from "./EditorFrame.tsx";
import { t } from "./strings.ts";
import { describeSitting } from "./wording.ts";

/** How long an editor that was asked to save has, before it is closed and saves by itself. */
const SAVE_MS = 3000;
/** No push tells of a token's renewal, or of its end by a new password. */
const RECHECK_MS = 20_000;

interface Props {
  document: Document;
  opening: Result<"documents.wopi">;
  onClosed: () => void;
}

type Sitting = Result<"wopi.sitting">;

interface OpenProps extends Props {
  sitting: Sitting | null;
  /** Asks the server again. */
  hasEnded: () => Promise<boolean>;
}

/** When a refused save was last kept. One that came while this sitting held the file is another's. */
function useLatestDraft(documentId: string, holding: boolean) {
  usePush("drafts.changed", () => void refresh("drafts.list"));
  const { data } = useResult("drafts.list", { documentId }, { gcTime: 0 });
  const latest = data && (data.drafts.find(({ refusal }) => refusal !== null)?.updatedAt ?? null);
  const [before, setBefore] = useState(latest);
  if ((before === undefined || holding) && latest !== undefined && latest !== before)
    setBefore(latest);
  return latest && latest > (before ?? "") ? latest : undefined;
}

function Open({ document, opening, sitting, hasEnded, onClosed }: OpenProps) {
  const { id, name } = document;
  const { userId } = useSession().person;
  const editing = useEditing(id);
  const send = useRef<Send>(null);
  /** Only Collabora saves when it is asked to, and it alone says `Document_Loaded`. */
  const takesOrders = useRef(false);
  const [stage, setStage] = useState<"open" | "saving" | "closed">("open");
  const impatience = useTimeout(() => setStage("closed"), SAVE_MS);
  const holding = sitting?.state === "holding";
  const barred = sitting?.state === "barred";
  const draftAt = useLatestDraft(id, holding);
  const [hasHeld, setHasHeld] = useState(holding);
  if (holding && !hasHeld) setHasHeld(true);
  // Its token is renewed by each save, which is no reason to post the form again.
  const [framed] = useState({ ...opening, accessTokenTtl: (sitting ?? opening).accessTokenTtl });

  const askToSave = (more?: object) =>
    send.current?.("Action_Save", { DontSaveIfUnmodified: true, ...more });
  /** An ended token's last save is lost, so the editor stays open until the banner has said so. */
  async function unlessNewlyEnded(close: () => void) {
    if (!(sitting && editing.online && (await hasEnded()))) close();
  }
  function finish() {
    setStage(takesOrders.current ? "saving" : "closed");
    if (!takesOrders.current) return;
    // This also enters a cell that is still being typed in.
    askToSave({ Notify: true });
    impatience.start();
  }
  function onMessage(message: string, values: Record<string, unknown>) {
    if (values.Status === "Document_Loaded") takesOrders.current = true;
    if (message === "UI_Close") {
      void unlessNewlyEnded(() => setStage("closed"));
    } else if (message === "Action_Save_Resp" && stage === "saving") {
      setStage("closed");
    } else if (message === "App_TokenExpiring" && sitting) {
      const renewed = { token: opening.accessToken, ttl: sitting.accessTokenTtl };
      send.current?.("Reset_Access_Token", renewed);
    }
  }

  // So that the draft is there at once, and not only at the next autosave.
  const keepWork = useEffectEvent(() => askToSave({ DontTerminateEdit: true }));
  useEffect(() => {
    if (barred) keepWork();
  }, [barred]);

  // The page's next step may be a submit, which would end the lock that the last save needs.
  const over = stage === "closed" && !holding;
  const leave = useEffectEvent(() => {
    if (sitting?.state === "ready" && sitting.version > opening.version)
      notifyDone(t("saved", sitting));
    onClosed();
  });
  useEffect(() => {
    if (over) leave();
  }, [over]);

  const closing = stage !== "open";
  const facts = { userId, sitting, openedOn: opening.version, hasHeld, closing, draftAt };
  const wording = describeSitting(editing, facts);
  return (
    <div className="editor-screen">
      <Title order={1} fz="md" px="md" py={6} className="wraps">
        {name}
      </Title>
      <section className="banner" data-tone={wording.tone} aria-label={banner("banner")}>
        <Words wording={wording} editing={editing} />
        {closing ? (
          <Button key="back" variant="default" disabled={stage === "saving"} onClick={onClosed}>
            {t("back")}
          </Button>
        ) : (
          <Button onClick={() => void unlessNewlyEnded(finish)}>
            {t(wording.tone === "lost" ? "close" : "done")}
          </Button>
        )}
      </section>
      {stage === "closed" ? (
        <Loading />
      ) : (
        <EditorFrame
          ref={send}
          opening={framed}
          title={t("editorOf", { name })}
          onMessage={onMessage}
        />
      )}
    </div>
  );
}

/** The browser editor under our banner, from its opening until its last save. */
export function EditorScreen(props: Props) {
  const { document, opening, onClosed } = props;
  const { accessToken } = opening;
  usePageTitle(document.name);
  useFileUpdates(document.id, () => void refresh("wopi.sitting", "documents.get"));
  const { data, error, refetch } = useResult(
    "wopi.sitting",
    { accessToken },
    { gcTime: 0, refetchInterval: RECHECK_MS },
  );
  const sitting = isRefusal(error, "not_found") ? null : data;
  const hasEnded = async () => isRefusal((await refetch()).error, "not_found");

  // Nothing is typed yet, so a sitting that cannot save is not worth opening.
  const [begun, setBegun] = useState(false);
  if (!begun && sitting && sitting.state !== "barred") setBegun(true);
  const pointless = !begun && sitting !== undefined;
  const giveUp = useEffectEvent(onClosed);
  useEffect(() => {
    if (pointless) giveUp();
  }, [pointless]);

  if (begun) return <Open {...props} sitting={sitting ?? null} hasEnded={hasEnded} />;
  return error && !pointless ? <Failed error={error} retry={() => void refetch()} /> : <Loading />;
}
