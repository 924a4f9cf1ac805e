// Ends a worker that takes too much memory, or whose server has gone, however busy its own thread is.
// V8's limit would not do, since it leaves out buffers. Plain JavaScript, so that it needs no loader.
import { parentPort, workerData as server } from "node:worker_threads";

/** @type {NodeJS.Timeout | undefined} */
let watch;

parentPort?.on("message", (/** @type {number} */ memoryBytes) => {
  clearInterval(watch);
  if (memoryBytes === 0) return;
  function check() {
    if (process.memoryUsage.rss() > memoryBytes || process.ppid !== server)
      process.kill(process.pid, "SIGKILL");
  }
  watch = setInterval(check, 20);
});
parentPort?.postMessage("ready");
