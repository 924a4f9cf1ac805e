import { IconFileOff } from "@tabler/icons-react";
import { lazy, Suspense, useState } from "react";
import { formatSize } from "../../language/format.ts";
import { Empty, Loaded, Loading } from "../../parts/states.tsx";
import { type Content, useContent } from "../content.ts";
import { type Kind, kindOf, showLimits, type Sized } from "../kinds.ts";
import { Decoded, TextView } from "../text/TextView.tsx";
import { ImageView } from "./ImageView.tsx";
import { t } from "./strings.ts";

const views = {
  image: ImageView,
  docx: lazy(async () => ({ default: (await import("./DocxView.tsx")).DocxView })),
  pdf: lazy(async () => ({ default: (await import("./PdfView.tsx")).PdfView })),
};

interface Props extends Sized {
  id: string;
  version: number;
}

const NoPreview = (words: { title: string; hint?: string }) => (
  <Empty icon={<IconFileOff />} {...words} />
);

function Shown({ id, name, version, kind }: Props & { kind: Kind }) {
  const [unreadable, setUnreadable] = useState<Content["bytes"]>();
  return (
    <Loaded query={useContent(id, version)}>
      {(content) => {
        const { bytes } = content;
        if (kind === "text") {
          return (
            <Decoded documentId={id} content={content}>
              {(file, pick) => <TextView name={name} file={file} onPick={pick} />}
            </Decoded>
          );
        }
        if (bytes === unreadable) {
          return <NoPreview title={t("unreadable")} hint={t("unreadableHint")} />;
        }
        const View = views[kind];
        return (
          <Suspense fallback={<Loading />}>
            <View name={name} bytes={bytes} onUnreadable={setUnreadable} />
          </Suspense>
        );
      }}
    </Loaded>
  );
}

/** One version of any document, read-only. */
export function Preview(props: Props) {
  const kind = kindOf(props.name);
  if (props.size === 0 && kind !== "text") return <NoPreview title={t("empty")} />;
  if (!kind) return <NoPreview title={t("noPreview")} hint={t("noPreviewHint")} />;
  if (props.size > showLimits[kind]) {
    const hint = t("tooLargeHint", { limit: formatSize(showLimits[kind]) });
    return <NoPreview title={t(kind === "text" ? "tooLargeToEdit" : "tooLarge")} hint={hint} />;
  }
  return <Shown {...props} kind={kind} />;
}
