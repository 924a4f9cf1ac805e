import { schedule } from "node-cron";
import { pruneSignIns } from "../accounts/sign-ins.ts";
import { pruneContent } from "../content/erasing.ts";
import { mergeInSlices } from "../content/merging.ts";
import type { Core } from "../core/core.ts";
import { pruneLinks } from "../documents/edit-links.ts";
import type { MissedRefreshes } from "../documents/missed-refreshes.ts";
import { fillNameKeys } from "../documents/name-keys.ts";
import { turnCovers } from "../documents/runs/covering.ts";
import { remindOfDueTimes } from "../documents/runs/reminding.ts";
import { settleSome } from "../drives/settling.ts";
import { eraseSome } from "../folders/erasing.ts";
import type { Part } from "../journal/gaps.ts";
import { believesClock, pruneEvents } from "../journal/prune.ts";
import { forgetOld, sweepLocks } from "../locks/sweep.ts";
import { workAt } from "../storage/chore.ts";
import { emptying, emptyingFolders } from "../storage/emptying.ts";
import { thinning } from "../storage/thinning.ts";
import { SECOND } from "../time.ts";

const PRUNE_SCHEDULE = "17 */10 * * * *";

/** Starts the sweep and the pruning. Every node runs both; neither does harm if late or repeated. */
export function startCron(core: Core, missed: MissedRefreshes) {
  const { journal, contents, locks, settings, log } = core;
  const running = new Set<Promise<unknown>>();
  let stopped = false;

  /** Work comes in slices, each its own write, so that commands get their turn in between. */
  async function inSlices(slice: () => Promise<boolean>) {
    while (!stopped && (await slice()));
  }

  async function sweep() {
    await missed.review();
    await inSlices(() => sweepLocks(journal, locks));
    await core.pusher.closeExpired();
  }

  const settle = () => inSlices(() => settleSome(core));
  const erase = () => inSlices(async () => pruneContent(contents, await contents.room.isShort()));
  const mergeSlice = mergeInSlices(contents);
  const merge = () => inSlices(mergeSlice);

  // The clock is judged in each slice, since it may leap between two.
  const oldEvents = (part: Part, keepMs: number) => () =>
    journal.write(
      async (write) => (await believesClock(write)) && pruneEvents(write, part, keepMs),
    );

  async function upkeep() {
    await inSlices(() => fillNameKeys(journal));
    await inSlices(() => eraseSome(journal, locks));
  }

  async function remind() {
    await inSlices(() => turnCovers(journal, locks));
    await inSlices(() => remindOfDueTimes(journal));
  }

  async function prune() {
    const { keepEventsMs, keepAppEventsMs = keepEventsMs } = settings;
    if (await journal.write(believesClock)) {
      await inSlices(oldEvents("office", keepEventsMs));
      await inSlices(oldEvents("apps", keepAppEventsMs));
    } else {
      log.warn(
        "The clock has leapt months ahead. No history is erased until that has lasted a week",
      );
    }
    for (const slice of [forgetOld, pruneSignIns, pruneLinks]) {
      await inSlices(() => journal.write(slice));
    }
    await erase();
  }

  async function tidy() {
    await inSlices(() => workAt(core, emptying));
    await inSlices(() => workAt(core, emptyingFolders));
    await inSlices(() => workAt(core, thinning));
  }

  function every(expression: string, name: string, job: () => Promise<void>) {
    const run = async () => {
      const done = job().catch((error: unknown) => log.warn({ err: error }, `The ${name} failed`));
      running.add(done);
      await done;
      running.delete(done);
    };
    const quiet = (message: unknown) => log.debug(`node-cron: ${String(message)}`);
    return schedule(expression, run, {
      name,
      noOverlap: true,
      // In any other zone a schedule can pause when the clocks change.
      timezone: "UTC",
      logger: { debug: quiet, info: quiet, warn: quiet, error: quiet },
    });
  }

  const plan = () => [
    every(settings.sweep, "sweep", sweep),
    every(settings.sweep, "erasing", erase),
    every(settings.sweep, "merging", merge),
    every(settings.sweep, "upkeep", upkeep),
    every(settings.sweep, "reminding", remind),
    every(settings.sweep, "settling of drives", settle),
    every(PRUNE_SCHEDULE, "pruning", prune),
    // Apart, since a first pass over a large office is long.
    every(PRUNE_SCHEDULE, "tidying", tidy),
  ];
  const tasks = plan();
  // node-cron waits for the time that it has worked out, however far off that has become.
  let lookedAt = Date.now();
  const watch = setInterval(() => {
    const wentBack = Date.now() < lookedAt;
    lookedAt = Date.now();
    if (!wentBack) return;
    for (const task of tasks.splice(0, Infinity, ...plan())) void task.destroy();
  }, SECOND);
  return {
    sweep,
    settle,
    upkeep,
    remind,
    prune,
    tidy,
    merge,
    async stop() {
      stopped = true;
      clearInterval(watch);
      for (const task of tasks) await task.destroy();
      await Promise.all(running);
    },
  };
}
