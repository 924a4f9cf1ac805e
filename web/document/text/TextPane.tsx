import { Anchor, Text } from "@mantine/core";
import type { Document } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { formatTime } from "../../language/format.ts";
import { Failed, Loading, Refused } from "../../parts/states.tsx";
import { EncodingSamples } from "./EncodingPicker.tsx";
import { t } from "./strings.ts";
import { TextView } from "./TextView.tsx";
import type { PageText } from "./use-text.ts";

interface Props {
  document: Document;
  editing: Editing;
  text: PageText;
}

function Status({ editing, text }: Omit<Props, "document">) {
  const { unsaved, kept, resumedFrom, base, working } = text;
  const version = base?.version ?? 0;
  if (!unsaved) {
    return (
      <Text size="xs" c="dimmed">
        {t(text.writable ? "savedAs" : "readOnly", { version })}
      </Text>
    );
  }
  const atRisk = kept === "nowhere";
  return (
    <>
      <Text size="xs" c={atRisk ? "var(--mantine-color-error)" : "dimmed"} fw={atRisk ? 600 : 400}>
        {resumedFrom && `${t("resumed", { time: formatTime(resumedFrom) })} · `}
        {t(text.saving ? "saving" : (kept ?? "unsaved"))}
      </Text>
      {!text.writable &&
        !text.resuming &&
        !text.saving &&
        kept &&
        !atRisk &&
        editing.phase !== "gone" && (
          <Anchor component="button" size="xs" onClick={working.setAside}>
            {t("showSaved")}
          </Anchor>
        )}
    </>
  );
}

/** The document's own text: what readers follow and the holder types in. */
export function TextPane({ document: { name }, editing, text }: Props) {
  const { base, content, working } = text;
  if (!base) {
    if (!content.isError) return <Loading />;
    return <Failed error={content.error} retry={() => void content.refetch()} />;
  }
  if (!base.file)
    return <EncodingSamples bytes={base.bytes} hint={t("pickEncoding")} onPick={text.pick} />;
  return (
    <>
      {editing.outdated && editing.phase !== "gone" && <Refused error={content.error} />}
      <TextView
        name={name}
        file={base.file}
        text={text.text}
        editing={editing.phase === "editing" || editing.phase === "lost" || text.unsaved}
        writable={text.writable}
        onType={working.type}
        onPick={text.pick}
        status={<Status editing={editing} text={text} />}
      />
    </>
  );
}
