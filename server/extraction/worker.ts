import { Worker } from "node:worker_threads";
import { answers, type Question, type Reply } from "./answers.ts";
import { readFile } from "./read-file.ts";

const watchdog = new Worker(new URL("./watchdog.mjs", import.meta.url), {
  execArgv: [],
  workerData: process.ppid,
  resourceLimits: { maxYoungGenerationSizeMb: 1 },
});
const pieces: Uint8Array[] = [];

async function answer({ wanted, format, said, memoryBytes }: Question) {
  watchdog.postMessage(memoryBytes);
  const reading = await readFile(Buffer.concat(pieces.splice(0)), format, said);
  const given = answers[wanted](reading);
  watchdog.postMessage(0);
  process.send?.({ answer: given, residentBytes: process.memoryUsage.rss() } satisfies Reply);
}

process.on("message", (message: Uint8Array | Question) => {
  if (message instanceof Uint8Array) pieces.push(message);
  else answer(message).catch(() => process.exit(1));
});
// pdf.js fetches pages ahead, and never awaits a fetch that failed before it mended the file.
process.on("unhandledRejection", () => undefined);
process.on("disconnect", () => process.exit());
watchdog.once("message", () => process.send?.("ready"));
