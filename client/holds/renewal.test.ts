import { describe, expect, test, vi } from "vitest";
import { lossOf, openPrograms } from "../../e2e/support/programs.ts";

describe("renewal", () => {
  test("a hold whose renewal failed does not stop the next hold of that name renewing", async () => {
    const { connectByRelay, stateOf } = await openPrograms();
    const { client, relay } = await connectByRelay();
    const lease = { ttlMs: 2000, renew: true };
    const first = await client.enter("job", lease);
    relay.cut();
    await expect.poll(() => first.status).not.toBe("held");
    await lossOf(first);
    relay.mend();
    const second = await client.enter("job", lease);
    await first.exit();
    const renewedAfterMs = async () => {
      const { lock } = await stateOf("job");
      return Date.parse(lock.lastHeartbeat) - Date.parse(lock.acquiredAt);
    };
    await expect.poll(renewedAfterMs).toBeGreaterThan(2500);
    expect(second.status).toBe("held");
  });

  test("a late renewal does not retake a lock that another has used, and signals once", async () => {
    const { site, connect, connectByRelay, stateOf } = await openPrograms();
    const { client, relay } = await connectByRelay();
    const hold = await client.enter("job");
    const lost = vi.fn();
    hold.signal.addEventListener("abort", lost);
    relay.cut();
    site.skipTime(31_000);
    await connect().withLock("job", () => {});
    relay.mend();
    expect((await lossOf(hold)).refusal.reason).toBe("expired");
    expect(await hold.exit()).toBe(false);
    expect(lost).toHaveBeenCalledOnce();
    expect((await stateOf("job")).lock).toBeNull();
  });

  test("a renewal that is refused because it raced the release raises no loss", async () => {
    const { connect } = await openPrograms();
    const client = connect();
    const hold = await client.enter("job", { ttlMs: 6000, renew: true });
    const call = client.connection.call.bind(client.connection);
    const refusal = await new Promise((resolve) => {
      vi.spyOn(client.connection, "call").mockImplementation((name, body) => {
        if (name !== "locks.heartbeat") return call(name, body);
        const overtaken = hold.exit().then(() => call(name, body));
        overtaken.catch((error) => setImmediate(resolve, error));
        return overtaken;
      });
    });
    expect(refusal.code).toBe("lock_lost");
    expect([hold.status, hold.signal.aborted]).toEqual(["released", false]);
  });
});
