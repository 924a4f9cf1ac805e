import { setTimeout } from "node:timers/promises";
import { seeded } from "./random.ts";

async function freeze(signal, ms) {
  signal("SIGSTOP");
  await setTimeout(ms);
  signal("SIGCONT");
}

async function cut(line, ms) {
  line.cut();
  await setTimeout(ms / 4);
  line.mend();
}

const restartNode = (signal) => async (node) => {
  const code = await node.end(signal);
  if (signal === "SIGTERM" && code !== 0) throw new Error(`SIGTERM ended a node with ${code}.`);
  await node.start();
};

const restartDatabase = (signal) => async (postgresql, ms) => {
  await postgresql.halt(signal);
  await setTimeout(ms / 4);
  await postgresql.start();
};

/** Each fault: what it may strike, and how. A node cannot start without its database, hence `reach`. */
const faultsOf = ({ nodes, postgresql }, workers) => ({
  "kill -9 of a node": { on: nodes, starts: true, strike: restartNode("SIGKILL") },
  "SIGTERM of a node": { on: nodes, starts: true, strike: restartNode("SIGTERM") },
  "SIGSTOP of a node": { on: nodes, strike: (node, ms) => freeze(node.signal, ms) },
  "SIGSTOP of holders": {
    on: workers,
    strike: (worker, ms) => freeze((name) => worker.kill(name), ms),
  },
  "clients cut off": { on: nodes, strike: (node, ms) => cut(node.clientLine, ms) },
  ...(postgresql && {
    "database cut off": { on: nodes, strike: (node, ms) => cut(node.databaseLine, ms) },
    "database restart": { on: [postgresql], strike: restartDatabase("SIGINT") },
    "database crash": { on: [postgresql], strike: restartDatabase("SIGQUIT") },
  }),
});

/**
 * Strikes faults until `enough(count)`, up to two at a time, and resolves when all are healed. The
 * seed fixes their order, targets and lengths. They come in shuffled rounds of one of each kind.
 */
export async function strikeFaults(seed, cluster, workers, { enough, progress }) {
  const random = seeded(seed);
  const faults = faultsOf(cluster, workers);
  const struck = Object.fromEntries(Object.keys(faults).map((name) => [name, 0]));
  let previous = { done: Promise.resolve(), reach: [] };
  let round = [];

  for (let count = 0; !enough(count); count++) {
    if (round.length === 0) round = random.shuffle(Object.keys(faults));
    const name = round.pop();
    const { on, starts, strike } = faults[name];
    const target = random.pick(on);
    const reach = starts && cluster.postgresql ? [target, cluster.postgresql] : [target];
    const alone = random.chance(0.4) || reach.some((part) => previous.reach.includes(part));
    if (alone) {
      await previous.done;
      // A fault on a system that is still down would test nothing.
      await progress();
    }
    await setTimeout(random.between(0, 500));
    const done = strike(target, random.between(300, 3500));
    // Whichever fails first is reported by the await below, or by the next one.
    done.catch(() => {});
    struck[name]++;
    await previous.done;
    previous = { done, reach };
  }
  await previous.done;
  return struck;
}
