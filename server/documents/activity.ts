import type { Lock, Result } from "../../client/protocol/index.ts";
import type { Source } from "../db/database.ts";
import { iso } from "../time.ts";
import { listDrafts } from "./drafts.ts";
import type { StoredDocument } from "./rows.ts";

/** When a document's holder last typed and saved, and whether breaking the lock strands work. */
export async function activityOn(
  source: Source,
  { id, version }: StoredDocument,
  lock: Lock | null,
): Promise<Result<"documents.activity">> {
  if (!lock) return { lock, lastTypedAt: null, lastSavedAt: null, unsavedDraft: false };
  const saved = await source.db.documentVersion.findFirst({
    where: { documentId: id, userId: lock.userId },
    orderBy: { version: "desc" },
  });
  const lastSavedAt = saved && iso(saved.at);
  // An older draft is part of this hold only if it is typing that the page goes on with.
  const draft = (await listDrafts(source, lock.userId, id)).find(
    ({ updatedAt, refusal, baseVersion }) =>
      updatedAt >= lock.acquiredAt || (refusal === null && baseVersion === version),
  );
  // Typing reaches the server as a draft, which the save that follows takes away.
  const savedInThisHold = lastSavedAt !== null && lastSavedAt >= lock.acquiredAt && lastSavedAt;
  const lastTypedAt = [draft?.updatedAt, savedInThisHold].filter(Boolean).sort().at(-1) || null;
  return { lock, lastTypedAt, lastSavedAt, unsavedDraft: draft !== undefined };
}
