import type { Prisma } from "../db/database.ts";
import type { Journal } from "../journal/journal.ts";
import type { View, Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { newId } from "../secrets.ts";
import { MINUTE, SECOND } from "../time.ts";
import { fileOf } from "./rows.ts";
import { unique } from "./sittings.ts";

/** Time for a witness that is still running to say so. Its sweep comes every 5 s. */
const WITNESS_MS = MINUTE;
const RETRY_MS = SECOND;
/** Anyone can send refreshes while the database is away. SQLite takes 999 parameters, and each is two. */
const MOST_FAILED = 450;

/**
 * LibreOffice never refreshes again after one refresh has failed, so its silence may be our doing.
 * The node that last answered a program is the witness of its next refresh. If that node has served
 * without a break, silence means a crash or sleep, and the lock runs out. Otherwise it is spared.
 */
export class MissedRefreshes {
  /** Names this node's present run without a break. */
  witness = newId();
  #resuming = true;
  /** The links, and the drives' lock tokens, whose refresh this node has seen fail. */
  readonly #failed = new Set<string>();
  #retry: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    private readonly journal: Journal,
    private readonly locks: Locks,
  ) {}

  noteFailure(linkId: string) {
    if (this.#failed.size < MOST_FAILED) this.#failed.add(linkId);
    this.#keepTrying();
  }

  /** Reviews now, if an outage has left that to do. It never fails. */
  async catchUp() {
    if (this.#resuming || this.#failed.size > 0) await this.review().catch(() => undefined);
  }

  /** Finds out why each overdue refresh did not come. Most times there is none, and no write. */
  async review() {
    const { witness } = this;
    const failed = [...this.#failed];
    try {
      if ((await this.#due(await this.journal.view(), failed)).length > 0) {
        await this.journal.write((write) => this.#judge(write, failed));
      }
    } catch (error) {
      // A proxy may have kept refreshes from a node that was not ready.
      this.witness = newId();
      this.#resuming = true;
      this.#keepTrying();
      throw error;
    }
    for (const linkId of failed) this.#failed.delete(linkId);
    if (this.witness === witness) this.#resuming = false;
    this.locks.afterOutage = this.#resuming || this.#failed.size > 0;
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#retry);
  }

  #keepTrying() {
    this.locks.afterOutage = true;
    if (this.#stopped) return;
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      void this.catchUp();
    }, RETRY_MS);
  }

  #due({ db, now }: View, failed: string[]) {
    const overdue = this.#resuming ? { not: null } : { not: null, lte: now };
    const where: Prisma.SittingWhereInput =
      failed.length === 0
        ? { refreshBy: overdue }
        : {
            OR: [
              { refreshBy: overdue },
              { linkId: { in: failed } },
              { token: { not: null, in: failed } },
            ],
          };
    return db.sitting.findMany({ where });
  }

  async #judge(write: Write, failed: string[]) {
    const { db, now } = write;
    const { witness } = this;
    for (const sitting of await this.#due(write, failed)) {
      const where = unique(sitting);
      const refreshBy = Number(sitting.refreshBy);
      // No program refreshes in the first half of its time.
      const refreshFrom = (Number(sitting.at) + refreshBy) / 2;
      let missed = failed.includes(String(sitting.linkId ?? sitting.token));
      if (!missed && sitting.witness !== witness) {
        if (now < refreshFrom) {
          await db.sitting.update({ where, data: { witness } });
          continue;
        }
        missed = this.#resuming || now >= refreshBy + WITNESS_MS;
      }
      if (missed) {
        await this.locks.worksetOf(write).spare(fileOf(sitting.documentId), Number(sitting.fence));
      }
      if (missed || (sitting.witness === witness && now >= refreshBy)) {
        await db.sitting.update({ where, data: { refreshBy: null } });
      }
    }
  }
}
