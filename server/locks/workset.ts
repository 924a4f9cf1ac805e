import { idOfFile, type FileKey } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import { refuse, unavailable } from "../refusal.ts";
import { storeHolders } from "./holders.ts";
import { isLapsedInProgram, type FileRecord, type LockRow } from "./record.ts";
import type { Hold } from "./rules/acquire.ts";
import { decide, type Rule } from "./rules/decide.ts";
import { loadFiles, storeFiles, type Need } from "./storage.ts";

/** The calls that wait on this node, each with the function that hears of its grant. */
export type OpenCalls = Map<string, (fence: number, stillHeld?: Hold) => void>;

/** What the rules' keeper knows of its own node. */
export interface Node {
  readonly openCalls: OpenCalls;
  /** It has yet to find out which desktop locks its own outage has let lapse. */
  readonly afterOutage: boolean;
}

/** The files of one write: loaded together, decided one by one, and stored together at its end. */
export class Workset {
  readonly #files = new Map<string, { stored: FileRecord; current: FileRecord }>();

  constructor(
    private readonly write: Write,
    private readonly node: Node,
  ) {
    write.stores.push(() => [...storeFiles([...this.#files.values()]), storeHolders(write.events)]);
  }

  /** A file's first load must name every token and request that will be asked about. */
  async load(needs: readonly Need[]) {
    const missing = needs.filter((need) => !this.#files.has(idOfFile(need)));
    if (missing.length === 0) return;
    this.add((await loadFiles(this.write.source, missing)).records);
  }

  /** Takes records that this write has just read. */
  add(records: Map<string, FileRecord>) {
    for (const [id, record] of records) this.#files.set(id, { stored: record, current: record });
  }

  /** Gives a lock other terms, even past its deadline, so long as no command has found it expired. */
  async reschedule(
    key: FileKey,
    termsFor: (lock: LockRow) => Pick<LockRow, "ttlMs" | "expiresAt"> | undefined,
  ) {
    await this.load([key]);
    const file = this.#files.get(idOfFile(key));
    const terms = file?.current.lock && termsFor(file.current.lock);
    if (!file?.current.lock || !terms || terms.expiresAt <= this.write.now) return;
    const lock = { ...file.current.lock, ...terms };
    file.current = { ...file.current, lock };
    this.apply(key, (change) => change.logHold("rescheduled", lock));
  }

  apply<Reply>(key: FileKey, rule: Rule<Reply>): Reply {
    const { write } = this;
    const { openCalls, afterOutage } = this.node;
    const file = this.#files.get(idOfFile(key));
    if (!file) throw new Error("A rule was applied to a file that was not loaded.");
    const { now, revision } = write;
    if (afterOutage && isLapsedInProgram(file.current, now)) {
      refuse(unavailable("This node is recovering from an outage."));
    }
    const { next, events, served, reply } = decide(
      file.current,
      { now, revision, openCalls },
      rule,
    );
    file.current = next;
    for (const event of events) write.append(event);
    for (const { call, lock } of served) {
      write.afterCommit.push(() => {
        // A later command of the same write may have ended it. The call then finds out by asking.
        const { lock: latest, version } = file.current;
        const stillHeld =
          latest?.fence === lock.fence
            ? { lock: latest, version: version?.version ?? 0, now }
            : undefined;
        openCalls.get(call)?.(lock.fence, stillHeld);
      });
    }
    return reply;
  }
}
