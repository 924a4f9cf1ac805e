import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openPrograms } from "./support/programs.ts";
import { onPostgresql } from "./support/vitest.ts";

const ROUNDS = 25;

test(`eight processes over ${onPostgresql ? "two nodes" : "one node"} lose no addition`, async () => {
  const { site, app } = await openPrograms();
  const nodes = onPostgresql ? [site, await site.addNode()] : [site];
  const file = path.join(site.env.DOORPLATE_DATA_DIR, "counter.json");
  writeFileSync(file, JSON.stringify({ count: 0, fence: 0 }));

  const workers = Array.from({ length: 8 }, (_, index) => {
    const { url } = nodes[index % nodes.length];
    return fork("e2e/support/counter-worker.mjs", [url, app.key, file, `${ROUNDS}`], {
      execArgv: [],
    });
  });
  onTestFinished(() => workers.forEach((worker) => worker.kill()));
  await Promise.all(workers.map((worker) => once(worker, "message")));
  const exits = workers.map((worker) => once(worker, "exit"));
  for (const worker of workers) worker.send("go");

  expect((await Promise.all(exits)).map(([status]) => status)).toEqual(Array(8).fill(0));
  expect(JSON.parse(readFileSync(file, "utf8")).count).toBe(8 * ROUNDS);
}, 240_000);
