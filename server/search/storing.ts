import { fold } from "../../client/protocol/matching.ts";
import type { UnreadableCause } from "../../client/protocol/reading.ts";
import { insertPart, termsIn } from "../db/text-index.ts";
import type { Node } from "../shifts/duty.ts";
import { partsOf } from "./parts.ts";
import { stillWaiting, writeLast, type Lane, type Waiting } from "./queue.ts";

export interface Text {
  version: number;
  text: string;
  cause?: UnreadableCause;
}

/** About 2 MB of terms, which each search reads through until they are merged. */
const PARTS_PER_MERGE = 64;

/** Writes texts into the index, for all of a node's lanes. */
export class TextStore {
  #unmerged = 0;
  #merging: Promise<void> | undefined;

  constructor(private readonly node: Pick<Node, "journal" | "log">) {}

  /**
   * Replaces a document's parts, one in each write. Searches see them once the last write has set the
   * version, so a stop halfway shows nothing, and the document still waits.
   */
  async store(lane: Lane, waiting: Waiting, { version, text, cause }: Text, signal: AbortSignal) {
    const { journal } = this.node;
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
        await db.textPart.deleteMany({
          where: { documentId, index: next ? index : { gte: index } },
        });
        if (part) await insertPart(provider, db, part);
        return next !== undefined;
      });
      if (part) this.#unmerged++;
      if (this.#unmerged >= PARTS_PER_MERGE) {
        this.#merging ??= this.#merge().finally(() => (this.#merging = undefined));
        // A backlog could add faster than that merges. Saves go on.
        if (lane === "backlog") await this.#merging;
      }
      if (!goesOn) return;
    }
  }

  async #merge() {
    const { journal, log } = this.node;
    this.#unmerged = 0;
    await journal.database
      .mergeTextIndex()
      .catch((error: unknown) => log.warn({ err: error }, "Cannot merge the search index"));
  }
}
