// A bystander in a process of its own, where the load's work cannot pass for the server's delay.
// It says when it has its lock, and sends heartbeats until it is asked for the slowest.
import { setTimeout } from "node:timers/promises";
import { callerAt, must } from "../../support/caller.ts";
import { percentile, repeat, timed } from "../measure.ts";

const [url, key, fileId] = process.argv.slice(2);
const socket = await callerAt(url, key).socket();
const { token } = await must(socket.call("locks.acquire", { fileId }));
const beat = () => must(socket.call("locks.heartbeat", { fileId, token }));
// The first few are slow on a node that has just started.
await repeat(20, beat);
let asked = false;
process.once("message", () => (asked = true));
process.send("holding");

const times = [];
for (; !asked; await setTimeout(5)) {
  times.push(await timed(beat));
}
await must(socket.call("locks.release", { fileId, token }));
process.send({ slowestMs: percentile(times, 1), p99Ms: percentile(times, 0.99) });
