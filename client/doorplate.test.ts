import { once } from "node:events";
import { hostname } from "node:os";
import { describe, expect, test, vi } from "vitest";
import { must } from "../e2e/support/caller.ts";
import { freePort } from "../e2e/support/free-port.ts";
import { openPrograms } from "../e2e/support/programs.ts";
import { WaitTimeoutError } from "./index.ts";
import { limits } from "./protocol/limits.ts";

const lossOf = async (hold) => {
  if (!hold.signal.aborted) await once(hold.signal, "abort");
  return hold.signal.reason;
};
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );
const callsOf = (spy, name) => spy.mock.calls.filter(([called]) => called === name);

describe("entering and leaving", () => {
  test("a hold is a 30 s lease shown as host and process, and the next in line follows it", async () => {
    const { connect, stateOf } = await openPrograms();
    const client = connect();
    const first = await client.enter("job");
    const { lock } = await stateOf("job");
    expect(lock).toMatchObject({ userName: `${hostname()}:${process.pid}`, fence: first.fence });
    expect(Date.parse(lock.expiresAt) - Date.parse(lock.lastHeartbeat)).toBe(30_000);

    const other = connect({ name: "night shift" });
    expect(await other.tryEnter("job")).toBeNull();
    const waiting = other.enter("job");
    await expect.poll(async () => (await stateOf("job")).waiting).toHaveLength(1);
    expect(await client.exit(first)).toBe(true);
    expect((await waiting).fence).toBeGreaterThan(first.fence);
    expect((await stateOf("job")).lock.userName).toBe("night shift");
    expect([first.status, first.signal.aborted]).toEqual(["released", false]);
  });

  test("disposing of a hold releases it", async () => {
    const { connect, stateOf } = await openPrograms();
    await (await connect().enter("job"))[Symbol.asyncDispose]();
    expect((await stateOf("job")).lock).toBeNull();
  });

  test("an explicit TTL is a hard limit", async () => {
    const { connect } = await openPrograms();
    const hold = await connect().enter("job", { ttlMs: 600 });
    await connect().enter("job");
    expect(hold.status).toBe("lost");
    expect((await lossOf(hold)).refusal.reason).toBe("expired");
  });

  test("a hold granted after a wait longer than its TTL has all of that TTL", async () => {
    const { connect } = await openPrograms();
    await connect().enter("job", { ttlMs: 2500 });
    const hold = await connect().enter("job", { ttlMs: 2000 });
    expect(hold.status).toBe("held");
  });

  test("a hold knows that it is lost as soon as a blocked event loop runs again", async () => {
    const { connect } = await openPrograms();
    const client = connect();
    const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
    const failure = failureOf(client.withLock("job", block, { ttlMs: 500, renew: true }));
    expect((await failure).code).toBe("lock_lost");
  });

  test("a broken lock fires the signal with the reason, and fails withLock", async () => {
    const { connect, app } = await openPrograms();
    const body = async (hold) => {
      await must(app.call("locks.break", { fileId: "job", fence: hold.fence, reason: "stuck" }));
      await lossOf(hold);
    };
    const error = await failureOf(connect().withLock("job", body));
    expect(error.refusal).toMatchObject({ code: "lock_lost", reason: "broken" });
    expect(error.message).toContain("stuck");
  });

  test("withLock fails for a lock that was broken, though no word of it came in time", async () => {
    const { connect, app } = await openPrograms();
    const client = connect();
    vi.spyOn(client.connection, "watch").mockReturnValue(() => {});
    const body = ({ fence }) => app.call("locks.break", { fileId: "job", fence, reason: "stuck" });
    expect((await failureOf(client.withLock("job", body))).code).toBe("lock_lost");
    expect(await client.withLock("job", (hold) => hold.exit())).toBe(true);
  });

  test("closing the client ends its waits and gives up its holds", async () => {
    const { connect, stateOf } = await openPrograms();
    const client = connect();
    await connect().enter("theirs");
    const hold = await client.enter("ours");
    const waiting = failureOf(client.enter("theirs"));
    await expect.poll(async () => (await stateOf("theirs")).waiting).toHaveLength(1);
    await client.close();
    expect((await waiting).code).toBe("unavailable");
    expect(hold.signal.aborted).toBe(true);
    expect((await stateOf("ours")).lock).toBeNull();
    expect((await stateOf("theirs")).waiting).toEqual([]);
  });

  test("a person takes an edit lock, and is refused a TTL rather than given another", async () => {
    const { site, connect } = await openPrograms();
    const alice = await site.person("alice", { name: "Alice Chen" });
    const { id } = await must(alice.upload("a.txt", "a"));
    const client = connect({ key: alice.key });
    expect((await failureOf(client.enter(id, { ttlMs: 1000 }))).code).toBe("forbidden");
    await client.enter(id);
    const { files } = await must(alice.call("locks.status", { fileIds: [id] }));
    expect(files[0].lock).toMatchObject({ kind: "edit", userName: "Alice Chen" });
  });
});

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

describe("errors", () => {
  test("held by another, down and unknown key are three different errors", async () => {
    const { connect, connectByRelay } = await openPrograms();
    await connect({ name: "backup" }).enter("job");
    const { client, relay } = await connectByRelay();
    const timeout = await failureOf(client.enter("job", { waitMs: 50 }));
    expect(timeout).toBeInstanceOf(WaitTimeoutError);
    expect(timeout.message).toContain("locked by backup");

    relay.cut();
    await expect.poll(() => client.connection.status).toBe("offline");
    expect((await failureOf(client.enter("job"))).code).toBe("unavailable");
    expect((await failureOf(client.tryEnter("job"))).code).toBe("unavailable");
    expect((await failureOf(connect({ key: "wrong" }).enter("job"))).code).toBe("unauthenticated");
  });

  test("a wrong address is named as the cause", async () => {
    const { site, connect } = await openPrograms();
    for (const url of [undefined, "localhost:3000"]) {
      expect(() => connect({ url })).toThrow("must begin http://");
    }
    await expect(connect({ url: `${site.url}/api/v1` }).enter("job")).rejects.toThrow("no /api/v1");
    const nobody = connect({ url: `http://127.0.0.1:${await freePort()}` });
    await expect(nobody.enter("job")).rejects.toThrow("ECONNREFUSED");
  });

  test("a failed release hides neither the body's error nor its result", async () => {
    const { connectByRelay } = await openPrograms();
    const { client, relay } = await connectByRelay();
    const failing = () => {
      relay.cut();
      throw new Error("the body's own");
    };
    expect((await failureOf(client.withLock("a", failing))).message).toBe("the body's own");
    relay.mend();
    await expect.poll(() => client.connection.status).toBe("online");
    expect(await client.withLock("b", () => (relay.cut(), "done"))).toBe("done");
  });
});

describe("first submit wins", () => {
  test("of simultaneous commits one succeeds, and the rest learn whose", async () => {
    const { connect } = await openPrograms();
    const clients = [connect(), connect(), connect()];
    const results = await Promise.allSettled(
      Array.from({ length: 60 }, (_, n) =>
        clients[n % 3].commit("claim", { baseVersion: 0, userId: `u${n}`, userName: `User ${n}` }),
      ),
    );
    const winner = results.findIndex(({ status }) => status === "fulfilled");
    expect(results.splice(winner, 1)[0].value).toBe(1);
    for (const { reason } of results) {
      expect(reason.refusal).toMatchObject({ code: "stale_version", userName: `User ${winner}` });
    }
  });

  test("a winner whose reply was lost still learns that it won", async () => {
    const { connectByRelay, stateOf } = await openPrograms();
    const { client, relay } = await connectByRelay();
    relay.loseReplies();
    const commit = client.commit("claim", { baseVersion: 0 });
    await expect.poll(async () => (await stateOf("claim")).version).toBe(1);
    relay.mend();
    expect(await commit).toBe(1);
  });
});

test("following the log misses and repeats nothing over a reconnect", async () => {
  const { connect, connectByRelay } = await openPrograms();
  const writer = connect();
  const { client, relay } = await connectByRelay();
  const seen = [];
  const following = (async () => {
    for await (const event of client.events({ after: 0 })) seen.push(event.fileId);
  })();
  await writer.announce("a");
  await expect.poll(() => seen).toEqual(["a"]);
  relay.loseReplies();
  await writer.announce("b");
  relay.cut();
  await writer.announce("c");
  relay.mend();
  await expect.poll(() => seen).toEqual(["a", "b", "c"]);
  await client.close();
  await following;
});
