import { expect, onTestFinished, test, vi } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openPrograms } from "../../e2e/support/programs.ts";
import { startRelay } from "../../e2e/support/relay.ts";
import { Connection } from "./connection.ts";

function connectByTicket(site, app, terms) {
  const ticket = vi.fn(async () => {
    const person = { userId: "e1", userName: "王伟", role: "editor" };
    return (await must(app.call("tickets.create", { ...person, ...terms }))).ticket;
  });
  const connection = new Connection({ url: site.url, ticket });
  onTestFinished(() => connection.close());
  return { connection, ticket };
}

test("a command refused for want of a connection is never sent later", async () => {
  const { connectByRelay, stateOf } = await openPrograms();
  const { client, relay } = await connectByRelay();
  relay.cut();
  for (const fileId of ["as it dropped", "while down"]) {
    const acquire = client.call("locks.acquire", { fileId });
    await expect(acquire).rejects.toMatchObject({ code: "unavailable" });
  }
  relay.mend();
  await expect
    .poll(() => client.call("locks.acquire", { fileId: "after" }))
    .toHaveProperty("token");
  expect((await stateOf("as it dropped")).lock).toBeNull();
  expect((await stateOf("while down")).lock).toBeNull();
});

test("watches begun together cost one command, and a file is watched until its last ends", async () => {
  const { connect, app } = await openPrograms();
  const { connection } = connect();
  await connection.ready();
  const calls = vi.spyOn(connection, "call");
  const [first, second, other] = [vi.fn(), vi.fn(), vi.fn()];
  const stops = [connection.watch("a", first), connection.watch("a", second)];
  connection.watch("b", other);
  await expect.poll(() => other).toHaveBeenCalled();
  stops[0]();
  await must(app.call("locks.acquire", { fileId: "a" }));
  await expect.poll(() => second.mock.lastCall[0].event.type).toBe("acquired");
  expect(first).toHaveBeenCalledOnce();
  stops[1]();
  await expect
    .poll(() => calls.mock.calls)
    .toEqual([
      ["locks.watch", { fileIds: ["a", "b"] }],
      ["locks.unwatch", { fileIds: ["a"] }],
    ]);
});

test("a watch catches up after a reconnect", async () => {
  const { connectByRelay, app } = await openPrograms();
  const { client, relay } = await connectByRelay();
  const heard = vi.fn();
  client.connection.watch("a", heard);
  await expect.poll(() => heard).toHaveBeenCalled();
  relay.cut();
  await must(app.call("locks.announce", { fileId: "a", version: 7 }));
  relay.mend();
  await expect.poll(() => heard.mock.lastCall[0].state.version).toBe(7);
});

test("a file outside the ticket is reported gone, and the others are watched all the same", async () => {
  const { site, app } = await openPrograms();
  const { connection } = connectByTicket(site, app, { fileIds: ["a", "c"] });
  const states = {};
  for (const id of ["a", "b", "c"]) connection.watch(id, ({ state }) => (states[id] = state));
  await expect.poll(() => states).toMatchObject({ a: { version: 0 }, b: null, c: { version: 0 } });
});

test("a deleted document is reported gone", async () => {
  const { site, connect } = await openPrograms();
  const alice = await site.person("alice");
  const { id } = await must(alice.upload("a.txt", "a"));
  const heard = vi.fn();
  connect({ key: alice.key }).connection.watch(id, heard);
  await expect.poll(() => heard).toHaveBeenCalled();
  await must(alice.call("documents.delete", { id }));
  await expect.poll(() => heard.mock.lastCall[0].state).toBeNull();
});

test("tickets are renewed on the same socket", async () => {
  const { site, app } = await openPrograms();
  const { connection, ticket } = connectByTicket(site, app, { fileIds: ["a"], ttlMs: 3000 });
  const { token } = await connection.call("locks.acquire", { fileId: "a" });
  const statuses = vi.fn();
  connection.onStatus(statuses);
  await expect.poll(() => ticket.mock.calls.length).toBeGreaterThan(4);
  const { lock } = await connection.call("locks.heartbeat", { fileId: "a", token });
  expect(lock.userName).toBe("王伟");
  expect(statuses).not.toHaveBeenCalled();
});

test("a disabled person's connection ends as refused, and their hold as lost", async () => {
  const { site, connect } = await openPrograms();
  const [alice, admin] = [await site.person("alice"), await site.person("root", { admin: true })];
  const client = connect({ key: alice.key });
  const hold = await client.enter((await must(alice.upload("a.txt", "a"))).id);
  await must(admin.call("people.update", { userId: "alice", disabled: true }));
  await expect.poll(() => [client.connection.status, hold.status]).toEqual(["refused", "lost"]);
});

test("a server at a sub-path is reached there", async () => {
  const { site, connect } = await openPrograms({ DOORPLATE_PUBLIC_URL: "http://oa.test/locks" });
  const hold = await connect({ url: `${site.url}/locks` }).enter("job");
  expect(hold.status).toBe("held");
});

test("a command with no object for a body is told so", async () => {
  const client = (await openPrograms()).connect();
  for (const body of [undefined, "job"]) {
    await expect(client.call("locks.list", body)).rejects.toThrow("locks.list takes an object");
  }
});

test("an upgrade that a proxy leaves unanswered gives way to polling, and is waited for once", async () => {
  const { site, connect } = await openPrograms();
  const relay = await startRelay(site.url);
  onTestFinished(() => relay.stop());
  relay.hangUpgrades();
  const { connection } = connect({ url: relay.url });
  expect(await connection.call("locks.acquire", { fileId: "a" })).toHaveProperty("token");

  // With no long timer left to fire, a reconnect that waited for the upgrade would never end.
  const real = setTimeout;
  const timers = vi.spyOn(globalThis, "setTimeout");
  onTestFinished(() => timers.mockRestore());
  timers.mockImplementation((run, ms, ...rest) => real(ms >= 1000 ? () => {} : run, ms, ...rest));
  connection.reconnect();
  await connection.ready();
  timers.mockRestore();

  // One that stayed open would keep the program from exiting.
  connection.close();
  await expect.poll(relay.hangingUpgrades).toBe(0);
});
