import { IconFileOff } from "@tabler/icons-react";
import type { UnreadableCause } from "../../../client/protocol/reading.ts";
import { Empty } from "../../parts/states.tsx";
import { t } from "./strings.ts";

export const NoPreview = (words: { title: string; hint?: string }) => (
  <Empty icon={<IconFileOff />} {...words} />
);

export function Unreadable({ cause }: { cause?: UnreadableCause }) {
  if (cause === "too_large") return <NoPreview title={t("tooLarge")} hint={t("unpacksHint")} />;
  const hint = t(cause === "encrypted" ? "encryptedHint" : "unreadableHint");
  return <NoPreview title={t("unreadable")} hint={hint} />;
}
