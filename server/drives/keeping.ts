// Programs explain a failed save badly or not at all, so the inbox says what became of it.
import type { Refusal } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import type { Received } from "../content/content.ts";
import { keepDraft } from "../documents/drafts.ts";
import { loadDocument } from "../documents/rows.ts";
import { NOTICES } from "../journal/events.ts";
import { isRefusal } from "../refusal.ts";
import type { Act } from "./act.ts";
import { changeEntry, contentOf, LITTER_MS, SPENT_MS, type Entry } from "./scratch.ts";

const REASONS: Partial<Record<Refusal["code"], string>> = {
  stale_version: stockReasons.saveStale,
  invalid: stockReasons.saveStale,
  locked: stockReasons.saveLocked,
  lock_lost: stockReasons.saveUnlocked,
};

/** `refusal` is absent for a save that was never finished. */
export function tell(
  { write, who }: Act,
  { id, name }: { id: string; name: string },
  draftId: string | undefined,
  refusal?: Refusal,
) {
  // A client that tries the same bytes again makes no new draft, and so no news.
  if (draftId && !write.events.some(({ type }) => type === "drafts.changed")) return;
  const reason = refusal
    ? (REASONS[refusal.code] ?? stockReasons.saveBarred)
    : stockReasons.saveUnfinished;
  const more = { notify: who.userId, reason, detail: { name } };
  write.log({ space: NOTICES, fileId: id }, draftId ? "save_kept" : "save_lost", who, more);
}

type Work = Pick<Entry, "id" | "documentId" | "version" | "name">;

/** For content that reached no save. Without a document, the draft stands by itself under its name. */
export async function keepWork(act: Act, work: Work, content: Received, refusal?: Refusal) {
  const { write, source, who, settings } = act;
  const documentId = work.documentId ?? work.id;
  const document = await loadDocument(source, documentId);
  const draft = { documentId, document, baseVersion: work.version, content, name: work.name };
  const code = refusal?.code ?? "unfinished";
  const kept = await keepDraft(write, who, { ...draft, refusal: code }, settings.draftQuotaBytes);
  const draftId = isRefusal(kept) ? undefined : kept;
  tell(act, { id: documentId, name: work.name }, draftId, refusal);
  return draftId;
}

/** The entry stays a while, for a program that was only slow. With no room for a draft it stays longer. */
export async function keepEntry(act: Act, entry: Entry, refusal?: Refusal) {
  const draftId =
    entry.size > 0 ? await keepWork(act, entry, await contentOf(act, entry), refusal) : null;
  changeEntry(
    act,
    entry,
    draftId === undefined
      ? { fate: "draft", dueAt: act.now + LITTER_MS }
      : { fate: "drop", dueAt: act.now + (entry.kind === "file" ? LITTER_MS : SPENT_MS), draftId },
  );
}
