import { useState } from "react";
import type { Document } from "../../../client/protocol/index.ts";
import type { Reading } from "../../../client/protocol/reading.ts";
import { useSession } from "../../api/session.ts";
import { formatSize } from "../../language/format.ts";
import { locale } from "../../language/language.ts";
import { kindOf, mayBeEditableWord, wordEditLimit } from "../kinds.ts";
import { useReading } from "../reading.ts";
import type { Edition } from "../working/formats.ts";
import type { TextState } from "../working/working-text.ts";
import { t } from "./strings.ts";

/** What the editor is known to flatten, hide, drop or ignore. */
const harmed = {
  equations: t("hasEquations"),
  comments: t("hasComments"),
  trackedChanges: t("hasTrackedChanges"),
  trackingOn: t("hasTrackingOn"),
};

function obstacleIn(reading: Reading): string | undefined {
  if (reading.kind !== "word") {
    const cause = reading.kind === "unreadable" && reading.cause;
    return t(cause === "encrypted" ? "encrypted" : cause === "too_large" ? "tooLong" : "unopened");
  }
  const found = Object.entries(harmed).filter(([key]) => reading.has[key as keyof typeof harmed]);
  if (found.length === 0) return undefined;
  return t("wouldHarm", { things: new Intl.ListFormat(locale).format(found.map(([, is]) => is)) });
}

/** Whether the page edits this version of a Word file, and if not, why. */
export function useWordVerdict(document: Document, { base, text }: TextState) {
  const { policy } = useSession();
  const { id, name, size, version } = document;
  const [failed, setUnopened] = useState<Edition>();
  const possible = mayBeEditableWord(document, policy);
  // The page has only such versions as passed, or as it saved itself.
  const passed = (base?.version ?? 0) >= version && typeof text !== "string";
  const judging = possible && !passed;
  const reading = useReading(id, version, judging);
  const checking = judging && reading.isPending;
  const unopened = failed === text;

  function why() {
    if (!policy.editWordInPage || kindOf(name) !== "docx") return undefined;
    if (size > wordEditLimit) return t("tooLarge", { limit: formatSize(wordEditLimit) });
    if (unopened && (passed || text !== base?.file?.text)) return t("unopened");
    if (!judging) return undefined;
    return reading.data ? obstacleIn(reading.data) : reading.isError ? t("unchecked") : undefined;
  }
  const obstacle = why();
  const editable = possible && !obstacle;
  const barred = kindOf(name) === "docx" && !editable && !checking;
  return { editable, checking: checking && editable, barred, obstacle, unopened, setUnopened };
}
