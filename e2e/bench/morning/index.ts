import { setMaxListeners } from "node:events";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout } from "node:timers/promises";
import { seeded } from "../../faults/random.ts";
import { EVENTS_EACH, growArchive, PEOPLE } from "../archive.ts";
import { inParallel, median, percentile, report, reportUnder, shown, verdict } from "../measure.ts";
import { seedPeople } from "../seed.ts";
import { cpuMsOf, memoryOf, PROVIDERS, withDoorplate } from "../subject.ts";
import { browsing, LISTS, typing } from "./habits.ts";
import { Tab } from "./tab.ts";
import { Tally } from "./tally.ts";

const TYPISTS = 50;
const SIZES = { small: 10_000, large: 100_000 };
const WARM_UP_MS = 5000;
const RUN_MS = 20_000;
const LAG_TICK_MS = 5;
/** At the default of five minutes, a run would see three heartbeats. This gives a thousand. */
const settings = { DOORPLATE_HEARTBEAT: "1s" };

const GROWTH = 1.5;
const MEMORY_MB = 500;
const P99_MS = [
  ["heartbeat", ["locks.heartbeat"], 100],
  ["list, search and tasks", LISTS, 250],
  ["open", ["open"], 250],
  ["autosave", ["autosave"], 500],
];

/** Counts for the length of a run, and says how hard both processes worked meanwhile. */
async function count(tally, node) {
  const lag = monitorEventLoopDelay({ resolution: LAG_TICK_MS });
  const pids = [node.pid, process.pid];
  const before = pids.map(cpuMsOf);
  lag.enable();
  tally.counting = true;
  await setTimeout(RUN_MS);
  tally.counting = false;
  lag.disable();
  const [server, load] = pids.map((pid, i) => (100 * (cpuMsOf(pid) - before[i])) / RUN_MS);
  const [p99, max] = [lag.percentile(99), lag.max].map((ns) => ns / 1e6 - LAG_TICK_MS);
  return { cpu: { server, load }, lag: { p99, max } };
}

async function oneMorning(node, archive) {
  const tally = new Tally();
  const over = new AbortController();
  setMaxListeners(PEOPLE, over.signal);
  const pause = (ms) => setTimeout(ms, true, { signal: over.signal }).catch(() => false);
  const habitOf = ({ person }) => (person >= 1 && person <= TYPISTS ? typing : browsing);
  const tabs = [];
  try {
    await inParallel(PEOPLE, 20, async (person) => {
      const tab = new Tab(node.url, person, tally);
      tabs.push(tab);
      await tab.openApp();
      await habitOf(tab).arrive(tab);
    });
    // Each person draws the same moves at every size.
    const working = tabs.map((tab) =>
      habitOf(tab)
        .work(tab, seeded(tab.userId), { ...archive, pause })
        .catch((error) => tally.fail(tab.userId, error)),
    );
    await setTimeout(WARM_UP_MS);
    const effort = await count(tally, node);
    over.abort();
    await Promise.all(working);
    await Promise.all(tabs.map((tab) => tab.editor?.stop()));
    if (tally.listChanges === 0) tally.fail("Open lists", new Error("nothing was pushed"));
    const failures = await tally.finish();
    const { times, listChanges } = tally;
    return { ...effort, failures, times, listChanges, peakMb: memoryOf(node.pid, "VmHWM") / 1e6 };
  } finally {
    over.abort();
    for (const tab of tabs) tab.connection.close();
  }
}

function reportRun(what, { times, peakMb, listChanges, cpu, lag }) {
  for (const [name, calls, bound] of P99_MS) {
    const all = calls.flatMap((call) => times.get(call) ?? []);
    reportUnder(`${what}: ${name}, p99 of ${all.length}`, percentile(all, 0.99), bound, "ms");
  }
  reportUnder(`${what}: the server's peak memory`, peakMb, MEMORY_MB, "MB");
  report(`${what}: changes pushed to open lists`, (1000 * listChanges) / RUN_MS, "a second");
  report(
    `${what}: of one core, the server and the load`,
    `${shown(cpu.server)}% and ${shown(cpu.load)}%`,
  );
  report(
    `${what}: the load's own lag, p99 and worst`,
    `${shown(lag.p99)} and ${shown(lag.max)}`,
    "ms",
  );
}

function reportMedians(what, runs) {
  for (const name of [...runs[0].times.keys()].sort()) {
    const samples = runs.map(({ times }) => times.get(name) ?? []);
    const medians = samples.map(median);
    const growth = medians[1] / medians[0];
    const judged = `, ${shown(growth)} × ${verdict(`${GROWTH} at most`, growth <= GROWTH)}`;
    report(
      `${what}: ${name}, median of ${samples.map(({ length }) => length).join(" and ")}`,
      `${medians.map(shown).join(" → ")} ms${runs.length > 1 ? judged : ""}`,
    );
  }
}

export const morningChoices = {
  providers: PROVIDERS,
  sharings: ["private", "shared"],
  sizes: Object.keys(SIZES),
};

export async function morning({ providers, sharings, sizes }) {
  const seed = (core) => seedPeople(core, PEOPLE);
  for (const provider of providers) {
    for (const sharing of sharings) {
      await withDoorplate({ provider, settings, seed }, async (subject) => {
        const runs = [];
        let from = 0;
        for (const documents of sizes.map((size) => SIZES[size])) {
          await growArchive(subject, { from, to: documents, sharing });
          from = documents;
          runs.push(await oneMorning(subject.node, { documents, sharing }));
          const size = `${shown(documents)} ${sharing} documents, ${shown(documents * EVENTS_EACH)} events`;
          reportRun(`${provider}, ${size}`, runs.at(-1));
          if (runs.at(-1).failures.length > 0) break;
        }
        reportMedians(`${provider}, ${sharing}`, runs);
        // After the figures, which help to find the cause.
        const failures = runs.at(-1).failures.slice(0, 20).join("\n");
        if (failures)
          throw new Error(`The morning went wrong, so its figures are void:\n${failures}`);
      });
    }
  }
}
