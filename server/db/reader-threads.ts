import { Worker } from "node:worker_threads";
import type { SqlQuery } from "@prisma/driver-adapter-utils";
import { ConnectionLost } from "./faults.ts";

/** With neither statement, it closes the thread's connection to that file. */
export interface Question {
  file: string;
  prisma?: SqlQuery;
  plain?: { sql: string; values: unknown[] };
}

interface Answer {
  id: number;
  result?: unknown;
  error?: { message: string };
}

/** So that one slow search does not hold up every other read. */
const THREADS = 2;

class Thread {
  readonly #worker = new Worker(new URL("./reader-thread.mjs", import.meta.url), {
    // The process's own flags may load hooks or size a heap that this has no use for.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
  readonly #open = new Map<number, (answer: Answer) => void>();
  #asked = 0;

  constructor() {
    this.#worker.on("message", (answer: Answer) => this.#open.get(answer.id)?.(answer));
    let message = "The thread that reads the database has ended.";
    this.#worker.on("error", (error: Error) => (message += ` ${error.message}`));
    this.#worker.once("exit", () => {
      threads.delete(this);
      const error = new ConnectionLost(message);
      for (const [id, settle] of this.#open) settle({ id, error });
    });
  }

  get load() {
    return this.#open.size;
  }

  ask(question: Question) {
    const id = this.#asked++;
    return new Promise((resolve, reject) => {
      this.#worker.postMessage({ id, ...question });
      this.#worker.ref();
      this.#open.set(id, ({ result, error }) => {
        this.#open.delete(id);
        if (this.load === 0) this.#worker.unref();
        if (!error) resolve(result);
        else reject(error instanceof Error ? error : Object.assign(new Error(), error));
      });
    });
  }
}

/** Shared by all of a process's databases, since each takes some 40 ms and 10 MB to start. */
const threads = new Set<Thread>();

/** Reads on another thread: SQLite answers in the thread that asks, which would stop every heartbeat. */
export function readApart(question: Question) {
  let [thread] = [...threads].sort((a, b) => a.load - b.load);
  if (!thread || (thread.load > 0 && threads.size < THREADS)) threads.add((thread = new Thread()));
  return thread.ask(question);
}

export const closeApart = (file: string) =>
  Promise.allSettled([...threads].map((thread) => thread.ask({ file })));
