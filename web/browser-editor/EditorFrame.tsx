import "./browser-editor.css";
import { Alert } from "@mantine/core";
import { useTimeout, useWindowEvent } from "@mantine/hooks";
import { type Ref, useEffect, useId, useImperativeHandle, useRef, useState } from "react";
import type { WopiOpening } from "../../client/protocol/index.ts";
import { t } from "./strings.ts";

/** A browser never says whether another site's page has loaded. Its first message is the only sign. */
const PATIENCE_MS = 15_000;

/** All that an editor needs, which is not to lead the page elsewhere. */
const SANDBOX =
  "allow-scripts allow-same-origin allow-forms allow-modals allow-downloads allow-popups allow-popups-to-escape-sandbox";

type Values = Record<string, unknown>;
export type Send = (id: string, values?: Values) => void;

interface Message {
  MessageId?: unknown;
  Values?: Values | null;
}

function messageIn(data: unknown) {
  try {
    return (typeof data === "string" ? JSON.parse(data) : data) as Message | null | undefined;
  } catch {
    return undefined;
  }
}

interface Props {
  /** It is read once: a new opening needs a new `key`. */
  opening: WopiOpening;
  title: string;
  onMessage?: (id: string, values: Values) => void;
  ref?: Ref<Send>;
}

/** The editor's own page. Messages go to its origin only, and are taken from this frame only. */
export function EditorFrame({ opening, title, onMessage, ref }: Props) {
  const name = useId();
  const form = useRef<HTMLFormElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  const { origin } = new URL(opening.url);
  const [silent, setSilent] = useState(false);
  const patience = useTimeout(() => setSilent(true), PATIENCE_MS, { autoInvoke: true });

  const send: Send = (MessageId, Values = {}) => {
    const message = JSON.stringify({ MessageId, SendTime: Date.now(), Values });
    frame.current?.contentWindow?.postMessage(message, origin);
  };
  const greet = () => send("Host_PostmessageReady");
  useImperativeHandle(ref, () => send);

  // By a form, so that the token is in no address, history or log.
  useEffect(() => form.current?.submit(), []);

  useWindowEvent("message", (event) => {
    if (event.origin !== origin || event.source !== frame.current?.contentWindow) return;
    const { MessageId: id, Values: values } = messageIn(event.data) ?? {};
    if (typeof id !== "string") return;
    patience.clear();
    setSilent(false);
    // Collabora may begin to listen only after its page has loaded.
    if (id === "App_LoadingStatus" && values?.Status === "Frame_Ready") greet();
    onMessage?.(id, values ?? {});
  });

  return (
    <>
      {silent && (
        <Alert color="yellow" radius={0} py="xs" flex="none">
          {t("silent", { origin })}
        </Alert>
      )}
      <form ref={form} action={opening.url} method="post" target={name} hidden>
        <input type="hidden" name="access_token" value={opening.accessToken} />
        <input type="hidden" name="access_token_ttl" value={opening.accessTokenTtl} />
      </form>
      <iframe
        ref={frame}
        name={name}
        title={title}
        className="editor-frame"
        sandbox={SANDBOX}
        allow={`clipboard-read ${origin}; clipboard-write ${origin}; fullscreen ${origin}`}
        onLoad={greet}
      />
    </>
  );
}
