import { describe, expect, test, vi } from "vitest";
import { callsOf, failureOf, openPrograms } from "../../e2e/support/programs.ts";
import { limits } from "../protocol/limits.ts";

describe("re-entry", () => {
  test("an enter that is sent twice counts once", async () => {
    const { connectByRelay, stateOf } = await openPrograms();
    const { client, relay } = await connectByRelay();
    const calls = vi.spyOn(client.connection, "call");
    relay.loseReplies();
    const entering = client.enter("job", { owner: "me" });
    await expect.poll(async () => (await stateOf("job")).lock).not.toBeNull();
    relay.mend();
    await (await entering).exit();
    expect(callsOf(calls, "locks.acquire").length).toBeGreaterThan(1);
    expect((await stateOf("job")).lock).toBeNull();
  });

  test("nested enters under a long hold leave nothing behind, and their depth is bounded", async () => {
    const { connect, stateOf } = await openPrograms();
    const client = connect();
    const enter = () => client.enter("job", { owner: "me" });
    const outer = await enter();
    const timers = () =>
      process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;
    const before = timers();
    for (let round = 0; round < 4; round++) {
      const inner = await Promise.all(Array.from({ length: limits.entriesPerLock - 1 }, enter));
      expect(new Set(inner.map(({ fence }) => fence))).toEqual(new Set([outer.fence]));
      expect((await failureOf(enter())).code).toBe("too_large");
      await Promise.all(inner.map((hold) => hold.exit()));
    }
    // The server's own timers, in this same process, come and go.
    expect(timers()).toBeLessThan(before + 20);
    expect((await stateOf("job")).lock.fence).toBe(outer.fence);
    await outer.exit();
    expect((await stateOf("job")).lock).toBeNull();
  });
});

describe("waiting", () => {
  test("aborting at any point leaves no hold and no waiter", async () => {
    const { connect, stateOf } = await openPrograms();
    const holder = connect();
    const points = {
      before: async () => {},
      sent: (calls) => expect.poll(() => callsOf(calls, "locks.acquire")).toHaveLength(1),
      queued: () => expect.poll(async () => (await stateOf("job")).waiting).toHaveLength(1),
      released: async (calls, hold) => {
        await points.queued();
        void hold.exit();
      },
    };
    for (const reach of Object.values(points)) {
      const hold = await holder.enter("job");
      const client = connect();
      const calls = vi.spyOn(client.connection, "call");
      const abort = new AbortController();
      const failure = failureOf(client.enter("job", { signal: abort.signal }));
      await reach(calls, hold);
      abort.abort(new Error("changed my mind"));
      expect((await failure).message).toBe("changed my mind");
      await hold.exit();
      expect(await stateOf("job")).toMatchObject({ lock: null, waiting: [] });
    }
  });

  test("a grant that its caller aborted unheard is released once the network is back", async () => {
    const { connectByRelay, stateOf } = await openPrograms();
    const { client, relay } = await connectByRelay();
    const abort = new AbortController();
    relay.loseReplies();
    const failure = failureOf(client.enter("job", { ttlMs: 600_000, signal: abort.signal }));
    await expect.poll(async () => (await stateOf("job")).lock).not.toBeNull();
    relay.cut();
    abort.abort();
    expect((await failure).name).toBe("AbortError");
    relay.mend();
    await expect.poll(async () => (await stateOf("job")).lock).toBeNull();
  });

  test("a waiter keeps its place over a reconnect", async () => {
    const { connect, connectByRelay, stateOf } = await openPrograms();
    const hold = await connect().enter("job");
    const { client, relay } = await connectByRelay({ name: "first" });
    const line = async () => (await stateOf("job")).waiting.map(({ userName }) => userName);
    const first = client.enter("job");
    await expect.poll(() => line()).toEqual(["first"]);
    const second = connect({ name: "second" }).enter("job");
    await expect.poll(() => line()).toEqual(["first", "second"]);

    const calls = vi.spyOn(client.connection, "call");
    relay.mend();
    await expect.poll(() => callsOf(calls, "locks.acquire")).toHaveLength(1);
    // Commands on one socket are taken in order, so the repeated acquire is in by this reply.
    await client.call("locks.release", { fileId: "job", token: "never-used-token" });
    await hold.exit();
    const winner = await Promise.race([first, second]);
    expect((await stateOf("job")).lock.userName).toBe("first");
    await winner.exit();
    await second;
  });

  test("a wait outlasts a restart of the server", async () => {
    const { site, connect, stateOf } = await openPrograms();
    const hold = await connect().enter("job");
    const waiting = connect().enter("job");
    await expect.poll(async () => (await stateOf("job")).waiting).toHaveLength(1);
    await site.restart();
    await expect.poll(() => hold.status).toBe("held");
    await hold.exit();
    expect((await waiting).status).toBe("held");
  });
});
