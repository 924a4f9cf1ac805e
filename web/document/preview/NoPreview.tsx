import { IconFileOff } from "@tabler/icons-react";
import { limits } from "../../../client/protocol/limits.ts";
import type { UnreadableCause } from "../../../client/protocol/reading.ts";
import { formatSize } from "../../language/format.ts";
import { locale } from "../../language/language.ts";
import { Empty } from "../../parts/states.tsx";
import { t } from "./strings.ts";

export const NoPreview = (words: { title: string; hint?: string }) => (
  <Empty icon={<IconFileOff />} {...words} />
);

const bounds = {
  size: formatSize(limits.unpackedBytes),
  part: formatSize(limits.partBytes),
  paragraphs: limits.readParagraphs.toLocaleString(locale),
  cells: limits.readCells.toLocaleString(locale),
};

export function Unreadable({ cause }: { cause?: UnreadableCause }) {
  if (cause === "too_large")
    return <NoPreview title={t("tooLarge")} hint={t("unpacksHint", bounds)} />;
  const hint = t(cause === "encrypted" ? "encryptedHint" : "unreadableHint");
  return <NoPreview title={t("unreadable")} hint={hint} />;
}
