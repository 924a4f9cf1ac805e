import { setTimeout } from "node:timers/promises";
import { must } from "../support/caller.ts";

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values) => percentile(values, 0.5);

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The results of `count` runs, one after another. */
export async function repeat(count, work) {
  const results = [];
  while (results.length < count) results.push(await work(results.length));
  return results;
}

/** Does `work(0)` to `work(count - 1)`, with `width` of them in flight. */
export async function inParallel(count, width, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

const WARM_UP_MS = 1500;
const RUN_MS = 1500;

/** How often a second `callers` loops get through `work`: the median of three runs, once warm. */
export async function rateOf(callers, work) {
  let done = 0;
  let stopped = false;
  const loops = Promise.all(
    Array.from({ length: callers }, async (_, caller) => {
      for (; !stopped; done++) await work(caller);
    }),
  );
  const run = async (ms) => {
    const before = done;
    const tookMs = await timed(() => Promise.race([setTimeout(ms), loops]));
    return ((done - before) * 1000) / tookMs;
  };
  await run(WARM_UP_MS);
  const rates = await repeat(3, () => run(RUN_MS));
  stopped = true;
  await loops;
  return median(rates);
}

/** The times of lock commands, sent one after another for as long as `work` runs. */
export async function latenciesDuring(socket, work) {
  const times = [];
  let stopped = false;
  const probing = (async () => {
    while (!stopped) {
      times.push(await timed(() => must(socket.call("locks.announce", { fileId: "probe" }))));
      await setTimeout(5);
    }
  })();
  await Promise.race([work(), probing]).finally(() => (stopped = true));
  await probing;
  return times;
}

export const shown = (figure) =>
  typeof figure === "number"
    ? figure.toLocaleString("en", { maximumSignificantDigits: 3 })
    : (figure ?? "none");

export function report(what, figure, unit = "") {
  console.log(`| ${what} | ${shown(figure)} ${unit}`.trimEnd() + " |");
}

export const verdict = (bound, met) => `(${bound}: ${met ? "met" : "MISSED"})`;

export function reportUnder(what, figure, bound, unit) {
  report(what, figure, `${unit} ${verdict(`under ${bound}`, figure < bound)}`);
}
