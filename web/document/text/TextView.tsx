import { Anchor, Group, SegmentedControl, Text } from "@mantine/core";
import { type ReactNode, Suspense, useMemo, useState } from "react";
import { decodeText, type Encoding, type TextFile } from "../../../client/protocol/text-file.ts";
import { Loading } from "../../parts/states.tsx";
import type { Content } from "../content.ts";
import { isMarkdown } from "../kinds.ts";
import { EncodingSamples } from "./EncodingPicker.tsx";
import { Markdown, TextEditor } from "./lazy-views.ts";
import { t } from "./strings.ts";
import { useEncoding } from "./use-encoding.ts";

/** Rendering more Markdown than this stalls the page for seconds, so it waits to be asked for. */
const QUICK_PREVIEW_LENGTH = 100_000;
const endNames: Record<string, string> = { "\n": "LF", "\r\n": "CRLF", "\r": "CR" };

interface Props {
  name: string;
  file: TextFile;
  /** What to show in place of the file's own text. */
  text?: string;
  /** Whether Markdown starts as its source. */
  editing?: boolean;
  writable?: boolean;
  onType?: (text: string) => void;
  status?: ReactNode;
  onPick: (encoding: Encoding) => void;
}

export function TextView(props: Props) {
  const { name, file, text = file.text, editing, writable, onType, status, onPick } = props;
  const [picking, setPicking] = useState(false);
  const [choice, choose] = useState<{ editing?: boolean; view: string }>();
  const markdown = isMarkdown(name);
  const usual = editing || text.length > QUICK_PREVIEW_LENGTH ? "source" : "preview";
  const view = choice && choice.editing === editing ? choice.view : usual;
  const previewing = markdown && view === "preview";
  const format = useMemo(() => {
    const ends = [...new Set(file.ends)].map((end) => endNames[end]).join(" + ");
    return [file.encoding, file.bom && "BOM", ends].filter(Boolean).join(" · ");
  }, [file]);
  // What is typed was typed beside the text as it read then.
  const untyped = text === file.text;

  if (picking && untyped) {
    const close = () => setPicking(false);
    const pick = (encoding: Encoding) => {
      onPick(encoding);
      close();
    };
    return (
      <EncodingSamples bytes={file.bytes} hint={t("pickEncoding")} onPick={pick} onCancel={close} />
    );
  }
  return (
    <>
      <Group className="pane-bar" px="sm" py={6} gap="xs" mih={44}>
        {markdown && (
          <SegmentedControl
            size="xs"
            aria-label={t("view")}
            value={view}
            onChange={(chosen) => choose({ editing, view: chosen })}
            data={[
              { value: "preview", label: t("preview") },
              { value: "source", label: t("source") },
            ]}
          />
        )}
        {status}
        <Text size="xs" c="dimmed" ml="auto">
          {format}
        </Text>
        {untyped && (
          <Anchor component="button" size="xs" onClick={() => setPicking(true)}>
            {t("changeEncoding")}
          </Anchor>
        )}
      </Group>
      <Suspense fallback={<Loading />}>
        {previewing && <Markdown text={text} />}
        {/* Hidden rather than removed, so that a look at the preview keeps the undo history. */}
        {(!previewing || editing) && (
          <div hidden={previewing}>
            <TextEditor label={t("textOf", { name })} {...{ text, markdown, writable, onType }} />
          </div>
        )}
      </Suspense>
    </>
  );
}

interface DecodedProps {
  documentId: string;
  content: Content;
  children: (file: TextFile, pick: (encoding: Encoding) => void) => ReactNode;
}

/** Asks for the encoding first, if neither the bytes nor anyone has told it. */
export function Decoded({ documentId, content: { version, bytes }, children }: DecodedProps) {
  const { said, pick } = useEncoding(documentId, version);
  const file = useMemo(() => decodeText(bytes, said), [bytes, said]);
  if (file) return children(file, pick);
  return <EncodingSamples bytes={bytes} hint={t("pickEncoding")} onPick={pick} />;
}
