// Gathers an import's tasks into writes that are short enough to keep no heartbeat waiting.
import { receiveMany, type Stream } from "../../content/content.ts";
import { sql } from "../../db/database.ts";
import { storeBatch } from "./storing.ts";
import type { Job, Task } from "./tasks.ts";

/** What a write should take before its commit. The size of a batch follows from the last one's time. */
const WRITE_MS = 50;
const SIZE = { least: 60, first: 60, most: 400 };
const BATCH_BYTES = 8 * 1024 * 1024;
/** In new files. The others take statements of their own. */
const COST = { add: 1, note: 1, folder: 3, update: 10 };

const BY_INDEX = sql`SELECT set_config('enable_hashjoin', 'off', true),
  set_config('enable_mergejoin', 'off', true), set_config('enable_seqscan', 'off', true)`;

export class Batches {
  #tasks: { task: Task; bytes?: Uint8Array | Stream }[] = [];
  #cost = 0;
  #bytes = 0;
  #size = SIZE.first;

  constructor(private readonly job: Job) {}

  /** A stream goes alone and at once, so that its failure is this call's. */
  async add(task: Task, bytes?: Uint8Array | Stream) {
    const alone = bytes !== undefined && !(bytes instanceof Uint8Array);
    if (alone) await this.flush();
    this.#tasks.push({ task, bytes });
    this.#cost += COST[task.kind];
    this.#bytes += bytes?.length ?? 0;
    if (alone || this.#cost >= this.#size || this.#bytes >= BATCH_BYTES) await this.flush();
  }

  async flush() {
    const { job } = this;
    const { contents, journal, settings } = job.core;
    const [tasks, full] = [this.#tasks, this.#cost >= this.#size];
    [this.#tasks, this.#cost, this.#bytes] = [[], 0, 0];
    if (tasks.length === 0) return;
    const files = tasks.flatMap(({ bytes }) => (bytes ? [bytes] : []));
    await receiveMany(contents, job.owner.userId, files, settings.maxUploadBytes, (received) =>
      journal.write(async (write) => {
        const startedAt = performance.now();
        // PostgreSQL would scan a young table whole for each batch, which took most of the time.
        if (write.source.provider === "postgresql") await write.source.rows(BY_INDEX);
        let next = 0;
        const loaded = tasks.map(({ task, bytes }) => ({
          ...task,
          content: bytes && received[next++],
        }));
        await storeBatch(job, write, loaded);
        if (!full) return;
        const fitting = this.#size * Math.min(WRITE_MS / (performance.now() - startedAt), 1.5);
        this.#size = Math.min(Math.max(fitting, SIZE.least), SIZE.most);
      }),
    );
  }
}
