import { Anchor, Text } from "@mantine/core";
import type { Editing } from "../../../client/react.ts";
import { formatTime } from "../../language/format.ts";
import { t } from "../text/strings.ts";
import type { PageText } from "./use-text.ts";

/** Whether the page's text is saved, and where it is kept if it is not. */
export function Status({ editing, text }: { editing: Editing; text: PageText }) {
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
