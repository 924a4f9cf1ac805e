import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import type { Document } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { useSession } from "../../api/session.ts";
import { useBrowserEditorFor } from "../../browser-editor/office-files.ts";
import { formatDuration, formatTime } from "../../language/format.ts";
import { SaveControls } from "../working/SaveControls.tsx";
import type { PageText } from "../working/use-text.ts";
import { useIdleWarning } from "./idle.ts";
import { InSight } from "./InSight.tsx";
import { Offers } from "./Offers.tsx";
import { t } from "./strings.ts";
import { describe } from "./wording.ts";
import { Words } from "./Words.tsx";

interface Props {
  document: Document;
  editing: Editing;
  text: PageText;
  onMerge: () => void;
}

export function Banner({ document, editing, text, onMerge }: Props) {
  const { person, settings } = useSession();
  const here = editing.phase === "editing";
  const commenting = useState("");
  const [wasIdle, setWasIdle] = useState(false);
  if (wasIdle && editing.phase === "opening") setWasIdle(false);
  // A check-out has its own due time, and letting go would free nothing.
  const lapses = here && editing.file?.lock?.kind === "edit";
  const idleAt = useIdleWarning(lapses, settings.idleMs, () => {
    void text.working.keep();
    setWasIdle(true);
    void editing.stop();
  });

  // Only their own submit or check-in releases a lock, and that is nothing to warn of.
  const finished = editing.loss?.reason === "released" && !text.unsaved;
  const { stop } = editing;
  useEffect(() => {
    if (finished) void stop();
  }, [finished, stop]);

  const inBrowser = useBrowserEditorFor(document.name);
  const merges = typeof text.text === "string";
  const { tone, title, lines } = describe(document, editing, {
    userId: person.userId,
    editable: text.editable || inBrowser,
    obstacle: text.word.obstacle,
    merges,
    kept: text.unsaved ? (text.kept ?? "soon") : undefined,
    overtakenBy: text.overtaken ? text.newest : undefined,
    idleFor: wasIdle && !here ? formatDuration(settings.idleMs) : undefined,
  });

  return (
    <InSight always={here || tone === "lost"}>
      <section className="banner" data-tone={tone} aria-label={t("banner")}>
        <Words wording={{ tone, title, lines }} editing={editing} />
        <Group gap="xs" className="banner-actions">
          {text.overtaken && !merges && <Button onClick={onMerge}>{t("compare")}</Button>}
          {!here && <Offers document={document} editing={editing} text={text} />}
          {here && !text.overtaken && <SaveControls {...{ document, editing, text, commenting }} />}
          {here && text.overtaken && (
            <>
              {merges ? (
                <Button onClick={onMerge}>{t("merge")}</Button>
              ) : (
                <Button variant="default" onClick={() => void text.working.keepAside()}>
                  {t("goOnFrom", { version: text.newest })}
                </Button>
              )}
              <Button variant="default" onClick={() => void stop()}>
                {t("letOthersEdit")}
              </Button>
            </>
          )}
        </Group>
        {idleAt !== undefined && (
          // Any key or click counts as use, and so closes it.
          <Modal opened title={t("stillThere")} withCloseButton={false} onClose={() => undefined}>
            <Stack align="flex-end">
              <Text size="sm">{t("idleWarning", { time: formatTime(idleAt) })}</Text>
              <Button data-autofocus>{t("keepEditing")}</Button>
            </Stack>
          </Modal>
        )}
      </section>
    </InSight>
  );
}
