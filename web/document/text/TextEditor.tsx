import { history } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Compartment } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { basics, onTyping, readOnly, replaceText } from "./editor-setup.ts";
import { t } from "./strings.ts";

interface Props {
  label: string;
  text: string;
  markdown?: boolean;
  writable?: boolean;
  onType?: (text: string) => void;
}

const markdownLook = syntaxHighlighting(
  HighlightStyle.define([
    { tag: [tags.heading, tags.strong], fontWeight: "700" },
    { tag: tags.emphasis, fontStyle: "italic" },
    { tag: tags.strikethrough, textDecoration: "line-through" },
    { tag: [tags.link, tags.url], color: "var(--mantine-color-anchor)" },
    { tag: tags.processingInstruction, color: "var(--mantine-color-dimmed)" },
  ]),
);

const mode = new Compartment();
const undo = new Compartment();
/** Leaves room for the header and the banner, which stay on screen. */
const clearOfBanner = EditorView.scrollMargins.of(() => ({ top: 200, bottom: 48 }));

export function TextEditor({ label, text, markdown, writable, onType }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<{ view: EditorView; text: string }>(null);
  const empty = !writable && text === "";
  const typed = useEffectEvent((typedText: string) => onType?.(typedText));

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [
        mode.of([]),
        undo.of([]),
        clearOfBanner,
        onTyping((typedText) => typed((current.text = typedText))),
      ],
    });
    const current = (editor.current = { view, text: "" });
    view.dispatch({ effects: undo.reconfigure(history()) });
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const { current } = editor;
    if (!current || current.text === text) return;
    current.text = text;
    current.view.dispatch({ effects: undo.reconfigure([]) });
    replaceText(current.view, text);
    current.view.dispatch({ effects: undo.reconfigure(history()) });
  }, [text]);

  useLayoutEffect(() => {
    const effects = mode.reconfigure([
      basics(label),
      markdown ? [markdownLanguage, markdownLook] : [],
      writable ? placeholder(t("typeHere")) : readOnly,
      empty ? placeholder(t("empty")) : [],
    ]);
    editor.current?.view.dispatch({ effects });
  }, [label, markdown, writable, empty]);

  useEffect(() => {
    if (writable && !document.querySelector("[role=dialog]")) editor.current?.view.focus();
  }, [writable]);

  return <div ref={parent} className="text-editor" />;
}
