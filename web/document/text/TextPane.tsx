import type { Document } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { Failed, Loading, Refused } from "../../parts/states.tsx";
import { isTextFile } from "../working/formats.ts";
import { Status } from "../working/Status.tsx";
import type { PageText } from "../working/use-text.ts";
import { EncodingSamples } from "./EncodingPicker.tsx";
import { t } from "./strings.ts";
import { TextView } from "./TextView.tsx";

interface Props {
  document: Document;
  editing: Editing;
  text: PageText;
}

/** The document's own text: what readers follow and the holder types in. */
export function TextPane({ document: { name }, editing, text }: Props) {
  const { base, content, working } = text;
  if (!base) {
    if (!content.isError) return <Loading />;
    return <Failed error={content.error} retry={() => void content.refetch()} />;
  }
  if (!isTextFile(base.file) || typeof text.text !== "string")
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
