import { expect, test, vi } from "vitest";
import { openPrograms } from "../e2e/support/programs.ts";

async function openCache(options = { trustMs: 60_000 }) {
  const { connect, connectByRelay } = await openPrograms();
  const { client, relay } = await connectByRelay();
  const rows = { a: 1, b: 1 };
  const load = vi.fn((id) => rows[id]);
  return { cache: client.cache(load, options), rows, load, client, relay, writer: connect() };
}

test("an entry is loaded once, and dropped when its file is announced elsewhere", async () => {
  const { cache, rows, load, writer } = await openCache();
  expect(await Promise.all([cache.get("a"), cache.get("a"), cache.get("b")])).toEqual([1, 1, 1]);
  rows.a = rows.b = 2;
  await writer.announce("a");
  await expect.poll(() => cache.get("a")).toBe(2);
  expect(await cache.get("b")).toBe(1);
  expect(load).toHaveBeenCalledTimes(3);
});

test("a value whose load overlapped an announcement is not kept", async () => {
  const { cache, rows, load, writer } = await openCache();
  await cache.get("b");
  let finishLoad;
  load.mockImplementationOnce(() => new Promise((resolve) => (finishLoad = () => resolve(1))));
  const slow = cache.get("a");
  rows.a = rows.b = 2;
  await writer.announce("a");
  await writer.announce("b");
  await expect.poll(() => cache.get("b")).toBe(2);
  finishLoad();
  expect(await slow).toBe(1);
  expect(await cache.get("a")).toBe(2);
});

test("nothing is served from memory while disconnected, nor anything stale afterwards", async () => {
  const { cache, rows, load, client, relay, writer } = await openCache();
  await cache.get("a");
  relay.cut();
  await expect.poll(() => client.connection.status).toBe("offline");
  rows.a = 2;
  await writer.announce("a");
  expect(await cache.get("a")).toBe(2);
  relay.mend();
  const served = [];
  const loadsForOneGet = async () => {
    load.mockClear();
    served.push(await cache.get("a"));
    return load.mock.calls.length;
  };
  await expect.poll(loadsForOneGet).toBe(0);
  expect(served).not.toContain(1);
});

test("a connection that has gone silent is not trusted for long", async () => {
  const { cache, rows, client, relay } = await openCache({ trustMs: 500 });
  await cache.get("a");
  relay.silence();
  rows.a = 2;
  await expect.poll(() => cache.get("a")).toBe(2);
  expect(client.connection.status).toBe("online");
});

test("a failed load is not kept, and neither is more than the maximum", async () => {
  const { cache, load } = await openCache({ max: 1, trustMs: 60_000 });
  load.mockRejectedValueOnce(new Error("no database"));
  await expect(cache.get("a")).rejects.toThrow("no database");
  for (const id of ["a", "b", "a"]) expect(await cache.get(id)).toBe(1);
  expect(load).toHaveBeenCalledTimes(4);
});

test("a cache that missed events which were then pruned starts empty", async () => {
  const { site, connect, connectByRelay } = await openPrograms();
  const { client, relay } = await connectByRelay();
  const load = vi.fn(() => 1);
  const cache = client.cache(load, { trustMs: 60_000 });
  await cache.get("a");
  relay.cut();
  load.mockReturnValue(2);
  await connect().announce("a");
  // In two steps, since one leap of the clock is not believed.
  for (const days of [3650, 7]) {
    site.skipTime(days * 86_400_000);
    await site.prune();
  }
  relay.mend();
  await expect(client.events({ after: 0 }).next()).rejects.toMatchObject({ code: "resync" });
  const oneGet = async () => {
    load.mockClear();
    return { value: await cache.get("a"), loads: load.mock.calls.length };
  };
  await expect.poll(oneGet).toEqual({ value: 2, loads: 0 });
});

test("an announcement made during a short outage still reaches other caches", async () => {
  const { connect, connectByRelay } = await openPrograms();
  const { client: writer, relay } = await connectByRelay();
  const load = vi.fn(() => 1);
  const cache = connect().cache(load, { trustMs: 60_000 });
  await cache.get("a");
  load.mockReturnValue(2);
  relay.cut();
  await expect.poll(() => writer.connection.status).toBe("offline");
  const announced = writer.announce("a");
  await expect(writer.connection.ready()).rejects.toThrow("Cannot reach");
  relay.mend();
  await announced;
  await expect.poll(() => cache.get("a")).toBe(2);
});
