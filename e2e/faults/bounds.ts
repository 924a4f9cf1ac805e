// Measures how long one node can hold the others up: `npm run faults:bounds`. See docs/faults.md.
import { must } from "../support/caller.ts";
import { startCluster } from "./cluster.ts";
import { freezeMidWrite, killWaitersNode } from "./stalls.ts";

const seconds = (times) => times.map((ms) => (ms / 1000).toFixed(2)).join(" ");

const cluster = await startCluster({ provider: "postgresql", size: 2 });
try {
  const stalls = [];
  for (let i = 0; i < 5; i++) {
    const { reply, stalledMs } = await freezeMidWrite(cluster);
    await must(reply);
    stalls.push(stalledMs);
  }
  console.log(`Seconds that a frozen node stalled another: ${seconds(stalls)}`);

  const waits = [];
  // The worst is a release just before the dead waiters' places lapse, at 5 s.
  for (const releaseAfterMs of [0, 3000, 4500, 4800, 4900]) {
    const { reply, heldUpMs } = await killWaitersNode(cluster, releaseAfterMs);
    await must(reply);
    waits.push(heldUpMs);
  }
  console.log(`Seconds from a node's death to the grant behind its waiters: ${seconds(waits)}`);
  if (Math.max(...stalls) > 3000 || Math.max(...waits) > 10_000) process.exitCode = 1;
} finally {
  await cluster.stop();
}
