import { afterEach, expect, test, vi } from "vitest";
import { openPrograms } from "../../e2e/support/programs.ts";

afterEach(() => vi.restoreAllMocks());

/** In sleep the wall clock goes on, and the monotonic clock stands still. */
function sleep(ms) {
  const now = Date.now;
  vi.spyOn(Date, "now").mockImplementation(() => now() + ms);
}

test("after a short sleep a hold asks the server at once, and goes on", async () => {
  const { connect } = await openPrograms();
  const client = connect();
  const hold = await client.enter("job", { ttlMs: 600_000, renew: true });
  const calls = vi.spyOn(client.connection, "call");
  sleep(3000);
  await expect.poll(() => calls).toHaveBeenCalledWith("locks.heartbeat", expect.anything());
  await expect.poll(() => hold.status).toBe("held");
});

test("after sleeping past its lease with no server to ask, a hold is lost", async () => {
  const { connectByRelay } = await openPrograms();
  const { client, relay } = await connectByRelay();
  const hold = await client.enter("job", { ttlMs: 600_000, renew: true });
  relay.cut();
  await expect.poll(() => hold.status).toBe("unconfirmed");
  sleep(600_000);
  await expect.poll(() => hold.status).toBe("lost");
});
