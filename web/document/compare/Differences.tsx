import { Text } from "@mantine/core";
import { lazy, Suspense } from "react";
import { formatOf } from "../../../client/protocol/file-formats.ts";
import { formatSize } from "../../language/format.ts";
import { type Loadable, Loaded, Loading } from "../../parts/states.tsx";
import { showLimits } from "../kinds.ts";
import { NoPreview } from "../preview/NoPreview.tsx";
import { SideBySide } from "../text/lazy-views.ts";
import { Decoded } from "../text/TextView.tsx";
import { type Source, useBytesOf, useReadingOf } from "./sides.ts";
import { t } from "./strings.ts";

const Redline = lazy(async () => ({ default: (await import("./Redline.tsx")).Redline }));

export interface Chosen {
  source: Source;
  label: string;
  size: number;
}

interface Props {
  id: string;
  name: string;
  before: Chosen;
  after: Chosen;
}

const both = <Data,>(one: Loadable<Data>, other: Loadable<Data>): Loadable<[Data, Data]> => ({
  data: one.data && other.data && [one.data, other.data],
  error: one.error ?? other.error,
  refetch: () => [one.refetch(), other.refetch()],
});

function Texts({ id, before, after }: Props) {
  return (
    <Loaded query={both(useBytesOf(id, before.source), useBytesOf(id, after.source))}>
      {([left, right]) => (
        <Decoded documentId={id} content={left}>
          {(old) => (
            <Decoded documentId={id} content={right}>
              {(next) => (
                <Suspense fallback={<Loading />}>
                  {old.text === next.text && <Text size="sm">{t("same")}</Text>}
                  <SideBySide
                    left={{ label: before.label, text: old.text }}
                    right={{ label: after.label, text: next.text }}
                  />
                </Suspense>
              )}
            </Decoded>
          )}
        </Decoded>
      )}
    </Loaded>
  );
}

function Readings({ id, before, after }: Props) {
  return (
    <Loaded query={both(useReadingOf(id, before.source), useReadingOf(id, after.source))}>
      {([old, next]) => {
        if (old.kind === "unreadable")
          return <NoPreview title={t("unread", before)} hint={t(old.cause)} />;
        if (next.kind === "unreadable")
          return <NoPreview title={t("unread", after)} hint={t(next.cause)} />;
        return (
          <Suspense fallback={<Loading />}>
            <Redline before={{ ...before, reading: old }} after={{ ...after, reading: next }} />
          </Suspense>
        );
      }}
    </Loaded>
  );
}

/** Texts side by side, and whatever else can be read as a redline. */
export function Differences(props: Props) {
  const format = formatOf(props.name);
  if (!format) return <NoPreview title={t("notComparable")} hint={t("notComparableHint")} />;
  if (format !== "text") return <Readings {...props} />;
  const large = [props.before, props.after].find(({ size }) => size > showLimits.text);
  if (!large) return <Texts {...props} />;
  const hint = t("longText", { limit: formatSize(showLimits.text) });
  return <NoPreview title={t("unread", large)} hint={hint} />;
}
