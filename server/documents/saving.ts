import type { Refusal, TextEncoding } from "../../client/protocol/index.ts";
import type { Write } from "../journal/write.ts";
import { explainLoss, type Locks } from "../locks/locks.ts";
import type { Actor } from "../locks/record.ts";
import { checkIn, commit, repeatOf, type Commit, type Committed } from "../locks/rules/commit.ts";
import { isRefusal } from "../refusal.ts";
import { fileOf, whyNotEdit, type Guarded, type Reader } from "./access.ts";
import { attach, type Received, type Stored } from "../content/content.ts";
import { keepDraft, mayHaveWork, type NewDraft } from "./drafts.ts";
import { addVersion } from "./versions.ts";

export interface Save extends Commit {
  id: string;
  document: Guarded | null;
  content: Received | Stored;
  restoredFrom?: number;
  encoding?: TextEncoding;
  /** The caller's own reason to refuse. A repeat of a save that succeeded is answered before it. */
  objection?: Refusal;
}

/**
 * Makes content the next version, if the token is live and the base is current: both are judged in
 * the write that stores it. With no token it is a check-in. A refusal changes nothing.
 */
export async function saveVersion(
  write: Write,
  locks: Locks,
  who: Actor & Reader,
  save: Save,
): Promise<Committed | Refusal> {
  const { id, document, token, request, content } = save;
  const need = { ...fileOf(id), token, request };
  const outcome = await locks.apply(
    write,
    need,
    (file) =>
      repeatOf(file, request) ??
      save.objection ??
      whyNotEdit(document, who) ??
      (token === undefined ? checkIn : commit)(file, who, save),
  );
  if (isRefusal(outcome)) return explainLoss(write, need, who, outcome);
  if (!outcome.repeated) {
    if ("sha256" in content) await attach(write, content);
    const { comment, restoredFrom, encoding } = save;
    await addVersion(write, id, who, {
      ...content,
      version: outcome.version,
      comment,
      restoredFrom,
      encoding,
    });
  }
  return outcome;
}

/** The refusal, with the content that it turned away kept as its author's draft. */
export async function keepRefused(
  write: Write,
  who: Reader,
  refusal: Refusal,
  draft: Omit<NewDraft, "refusal">,
  quotaBytes: number,
): Promise<Refusal> {
  if (!(await mayHaveWork(write.db, draft.documentId, draft.document, who))) return refusal;
  const kept = await keepDraft(write, who, { ...draft, refusal: refusal.code }, quotaBytes);
  if (!isRefusal(kept)) return { ...refusal, draftId: kept };
  return { ...refusal, detail: `${refusal.detail} No draft could be kept. ${kept.detail}` };
}
