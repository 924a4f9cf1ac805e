import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

/**
 * A loopback port for a server that must come back on the same one. It is below the range that the
 * system hands out, so no outgoing connection takes it while that server is down.
 *
 * Nor does a test in another process: the UDP port of the same number is held as a claim, which the
 * system gives to one process only, and frees when that process ends.
 */
export async function freePort() {
  for (;;) {
    const port = randomInt(12_000, 32_000);
    const claim = createSocket("udp4");
    const probe = createServer();
    try {
      await once(claim.bind(port, "127.0.0.1"), "listening");
      await once(probe.listen(port, "127.0.0.1"), "listening");
    } catch (error) {
      claim.close();
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    claim.unref();
    await once(probe.close(), "close");
    return port;
  }
}
