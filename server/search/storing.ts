import { fold } from "../../client/protocol/matching.ts";
import type { UnreadableCause } from "../../client/protocol/reading.ts";
import { insertPart, termsIn } from "../db/text-index.ts";
import type { Journal } from "../journal/journal.ts";
import { partsOf } from "./parts.ts";
import { stillWaiting, writeLast, type Waiting } from "./queue.ts";

export interface Text {
  version: number;
  text: string;
  cause?: UnreadableCause;
}

/**
 * Replaces a document's parts, one in each write. Searches see them once the last write has set the
 * version, so a stop halfway shows nothing, and the document still waits.
 */
export async function storeText(
  journal: Journal,
  waiting: Waiting,
  { version, text, cause }: Text,
  signal: AbortSignal,
) {
  const { provider } = journal.database;
  const { documentId } = waiting;
  const where = stillWaiting(waiting);
  const parts = partsOf(text);
  for (let index = 0, next = parts.next().value; !signal.aborted; index++) {
    const folded = fold(next ?? "");
    const part = next && {
      documentId,
      index,
      text: next,
      folded,
      terms: termsIn(provider, folded),
    };
    next = parts.next().value;
    const goesOn = await writeLast(journal, async ({ db }) => {
      const data = next ? { retryAt: 0 } : { version, cause: cause ?? null, lane: null };
      if ((await db.documentText.updateMany({ where, data })).count === 0) return false;
      await db.textPart.deleteMany({ where: { documentId, index: next ? index : { gte: index } } });
      if (part) await insertPart(provider, db, part);
      return next !== undefined;
    });
    if (!goesOn) return;
  }
}
