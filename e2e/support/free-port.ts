import { randomInt } from "node:crypto";
import { createServer } from "node:net";

/**
 * A loopback port for a server that must come back on the same one. It is below the range that the
 * system hands out, so no outgoing connection takes it while that server is down.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    const probe = createServer();
    const free = await new Promise((resolve) => {
      probe.once("error", () => resolve(false));
      probe.listen(port, "127.0.0.1", () => probe.close(() => resolve(true)));
    });
    if (free) return port;
  }
}
