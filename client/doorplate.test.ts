import { hostname } from "node:os";
import { describe, expect, test, vi } from "vitest";
import { must } from "../e2e/support/caller.ts";
import { freePort } from "../e2e/support/free-port.ts";
import { failureOf, lossOf, openPrograms } from "../e2e/support/programs.ts";
import { WaitTimeoutError } from "./index.ts";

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
