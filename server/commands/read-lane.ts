import type { CommandName } from "../../client/protocol/index.ts";
import { nameOfCaller } from "../accounts/callers.ts";
import { refuse, unavailable } from "../refusal.ts";
import { Turns } from "../turns.ts";
import type { Call } from "./call.ts";

/** The commands whose answer can be long. None of them waits for news. */
const LISTS = new Set<CommandName>([
  "documents.list",
  "documents.get",
  "documents.timeline",
  "versions.list",
  "drafts.list",
  "inbox.list",
  "audit.list",
  "people.list",
  "locks.list",
  "webhooks.list",
]);
export const isList = (name: CommandName) => LISTS.has(name);

/** So that one slow search does not hold up the rest of its page. */
const AT_ONCE_FOR_A_CALLER = 3;

/**
 * Starts one read in each turn of the event loop, callers in turn. SQLite never yields, so a frame
 * of lists would otherwise keep every heartbeat out until the last, with all their answers in memory.
 */
export class ReadLane {
  readonly #waiting = new Turns<() => void>();
  readonly #running = new Map<string, number>();
  #scheduled = false;

  async run<T>({ caller, connection, signal }: Omit<Call, "core">, read: () => Promise<T>) {
    const name = nameOfCaller(caller);
    await new Promise<void>((resolve) => {
      this.#waiting.add(name, () => {
        this.#count(name, 1);
        resolve();
      });
      this.#schedule();
    });
    try {
      // Answers that their caller is not reading would pile up here.
      await connection?.caughtUp();
      if (signal.aborted) refuse(unavailable("The read was cut short."));
      return await read();
    } finally {
      this.#count(name, -1);
      this.#schedule();
    }
  }

  #count(name: string, change: number) {
    const count = (this.#running.get(name) ?? 0) + change;
    if (count === 0) this.#running.delete(name);
    else this.#running.set(name, count);
  }

  #schedule() {
    if (this.#scheduled || this.#waiting.empty) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      const start = this.#waiting.take(
        (name) => (this.#running.get(name) ?? 0) < AT_ONCE_FOR_A_CALLER,
      );
      if (!start) return;
      start();
      this.#schedule();
    });
  }
}
