// SQLite has no queue for its write lock. A server that finds it taken sleeps and tries again, after
// 15 ms once it has waited 18, 25 once it has waited 53, and 100 at most. So a second process that
// writes without a break starves it, and must leave gaps that are longer than those sleeps.
import { setTimeout } from "node:timers/promises";

/** Shorter transactions may follow one another for this long. */
const BURST_MS = 30;
const gapAfter = (busyMs: number) => Math.min(10 + busyMs / 3, 110);

export class Pacing {
  #busyMs = 0;
  #endedAt = 0;

  async run<T>(transaction: () => Promise<T>) {
    const idleMs = performance.now() - this.#endedAt;
    const owedMs = gapAfter(this.#busyMs) - idleMs;
    const goesOn = owedMs > 0 && this.#busyMs + idleMs < BURST_MS;
    if (owedMs > 0 && !goesOn) await setTimeout(owedMs);
    const since = performance.now() - (goesOn ? this.#busyMs + idleMs : 0);
    try {
      return await transaction();
    } finally {
      this.#endedAt = performance.now();
      this.#busyMs = this.#endedAt - since;
    }
  }
}
