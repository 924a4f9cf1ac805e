import { Anchor, Group, SegmentedControl, Text } from "@mantine/core";
import { type ReactNode, Suspense, useMemo, useState } from "react";
import { Loading } from "../../parts/states.tsx";
import type { Bytes } from "../content.ts";
import { isMarkdown } from "../kinds.ts";
import { EncodingPicker } from "./EncodingPicker.tsx";
import { Markdown, TextEditor } from "./lazy-views.ts";
import { t } from "./strings.ts";
import { decodeText, type TextFile } from "./text-file.ts";
import { usePickedEncoding } from "./use-text.ts";

/** Rendering more Markdown than this stalls the page for seconds, so it waits to be asked for. */
const QUICK_PREVIEW_LENGTH = 100_000;
const endNames: Record<string, string> = { "\n": "LF", "\r\n": "CRLF", "\r": "CR" };

interface Props {
  documentId: string;
  name: string;
  file: TextFile;
  /** What to show in place of the file's own text. */
  text?: string;
  /** Whether Markdown starts as its source. */
  editing?: boolean;
  writable?: boolean;
  onType?: (text: string) => void;
  status?: ReactNode;
}

export function TextView(props: Props) {
  const { documentId, name, file, text = file.text, editing, writable, onType, status } = props;
  const { picked, unpick } = usePickedEncoding(documentId);
  const [choice, choose] = useState<{ editing?: boolean; view: string }>();
  const markdown = isMarkdown(name);
  const usual = editing || text.length > QUICK_PREVIEW_LENGTH ? "source" : "preview";
  const view = choice && choice.editing === editing ? choice.view : usual;
  const previewing = markdown && view === "preview";
  const format = useMemo(() => {
    const ends = [...new Set(file.ends)].map((end) => endNames[end]).join(" + ");
    return [file.encoding, file.bom && "BOM", ends].filter(Boolean).join(" · ");
  }, [file]);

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
        {picked === file.encoding && text === file.text && (
          <Anchor component="button" size="xs" onClick={unpick}>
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
  bytes: Bytes;
  children: (file: TextFile) => ReactNode;
}

/** Asks for the encoding first, if the bytes do not tell it. */
export function Decoded({ documentId, bytes, children }: DecodedProps) {
  const { picked } = usePickedEncoding(documentId);
  const file = useMemo(() => decodeText(bytes, picked), [bytes, picked]);
  return file ? children(file) : <EncodingPicker documentId={documentId} bytes={bytes} />;
}
