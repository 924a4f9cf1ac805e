import { idOfFile, type FileKey } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import { storeHolders } from "./holders.ts";
import type { FileRecord } from "./record.ts";
import type { Hold } from "./rules/acquire.ts";
import { decide, type Rule } from "./rules/decide.ts";
import { loadFiles, storeFiles, type Need } from "./storage.ts";

/** The calls that wait on this node, each with the function that answers it. */
export type OpenCalls = Map<string, (hold: Hold) => void>;

/** The files of one write: loaded together, decided one by one, and stored together at its end. */
export class Workset {
  readonly #files = new Map<string, { stored: FileRecord; current: FileRecord }>();

  constructor(
    private readonly write: Write,
    private readonly openCalls: OpenCalls,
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

  apply<Reply>(key: FileKey, rule: Rule<Reply>): Reply {
    const { write, openCalls } = this;
    const file = this.#files.get(idOfFile(key));
    if (!file) throw new Error("A rule was applied to a file that was not loaded.");
    const { now, revision } = write;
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
        if (latest?.fence !== lock.fence) return;
        openCalls.get(call)?.({ lock: latest, version: version?.version ?? 0, now });
      });
    }
    return reply;
  }
}
