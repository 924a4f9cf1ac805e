import { readdirSync } from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { query } from "../support/postgresql.ts";
import { must, refused } from "../support/caller.ts";
import { eventsAfter, password, startCluster } from "./cluster.ts";
import { doorplate } from "./processes.ts";
import { freezeMidWrite, killWaitersNode } from "./stalls.ts";

vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });

// Starting processes is slow, so the tests share them. Each leaves all of them running.
let cluster, nodes, app, admin, postgresql;
beforeAll(async () => {
  const settings = { DOORPLATE_LOG_LEVEL: "debug", DOORPLATE_SWEEP: "* * * * * *" };
  cluster = await startCluster({ provider: "postgresql", size: 3, settings });
  ({ nodes, app, admin, postgresql } = cluster);
});
afterAll(() => cluster?.stop());

const beat = (node, { lock, token }) =>
  app.at(node).call("locks.heartbeat", { fileId: lock.fileId, token });

test("nodes that start together migrate once, and agree on one signing secret", async () => {
  const applied = await query(postgresql.url, 'SELECT "name" FROM "Migration" ORDER BY 1');
  expect(applied.map(({ name }) => `${name}.sql`)).toEqual(
    readdirSync("prisma/migrations/postgresql"),
  );
  const claims = { userId: "u", userName: "U", fileIds: ["a"], role: "viewer" };
  const { ticket } = await must(app.call("tickets.create", claims));
  cluster.secrets.push(ticket);
  for (const node of nodes) {
    const reply = await cluster.caller(ticket, node).call("locks.status", { fileIds: ["a"] });
    expect(reply).toMatchObject({ ok: true });
  }
});

test("every node runs the cron job, and each expiry is announced once", async () => {
  const fileIds = Array.from({ length: 20 }, (_, i) => `expiring-${i}`);
  const sockets = await Promise.all(nodes.map((node) => app.at(node).socket()));
  for (const socket of sockets) await must(socket.call("locks.watch", { fileIds }));
  await Promise.all(
    fileIds.map((fileId) => must(app.call("locks.acquire", { fileId, ttlMs: 100 }))),
  );

  const expired = (events) =>
    events.flatMap(({ type, fileId }) => (type === "expired" ? [fileId] : [])).sort();
  for (const { pushes } of sockets) {
    const heard = () => expired(pushes["file.changed"].map(({ event }) => event));
    await expect.poll(heard).toEqual(fileIds.toSorted());
  }
  expect(expired(await eventsAfter(app, 0))).toEqual(fileIds.toSorted());
});

test.each([
  ["restart", "SIGINT"],
  ["crash", "SIGQUIT"],
])("nodes answer unavailable through a database %s, and no lock is lost", async (name, signal) => {
  const hold = await must(app.call("locks.acquire", { fileId: name }));

  await postgresql.halt(signal);
  for (const node of nodes) {
    expect(await beat(node, hold)).toMatchObject({ status: 503, code: "unavailable" });
    expect(await node.readiness()).toBe(503);
    expect((await fetch(`${node.url}/healthz`)).status).toBe(200);
    expect(await (await fetch(`${node.url}/metrics`)).text()).toContain("database_failing 1");
  }
  await postgresql.start();

  for (const node of nodes) {
    await node.ready();
    expect(await beat(node, hold)).toMatchObject({ lock: { fence: hold.lock.fence } });
  }
});

test("a node that was cut off from the database pushes the events that it missed", async () => {
  const fileId = "missed";
  const watcher = await app.at(nodes[1]).socket();
  await must(watcher.call("locks.watch", { fileIds: [fileId] }));

  nodes[1].databaseLine.cut();
  const { token } = await must(app.call("locks.acquire", { fileId }));
  await must(app.call("locks.commit", { fileId, token, baseVersion: 0, release: true }));
  expect(watcher.pushes["file.changed"]).toEqual([]);
  nodes[1].databaseLine.mend();

  const heard = () => watcher.pushes["file.changed"].map(({ event }) => event.type);
  await expect.poll(heard).toEqual(["acquired", "committed", "released"]);
  await nodes[1].ready();
});

test("a node that freezes in the middle of a write loses that write, and the others go on", async () => {
  const { fileId, reply, interrupted } = await freezeMidWrite(cluster);

  expect(reply).toMatchObject({ lock: { userId: "other" } });
  expect(interrupted).toMatchObject({ code: "unavailable" });
  expect(await app.call("locks.acquire", { fileId })).toMatchObject({ code: "locked" });
});

test("the line moves on past the waiters of a node that has died", async () => {
  expect((await killWaitersNode(cluster)).reply).toMatchObject({ lock: { userId: "live" } });
});

test("a rolling restart loses no lock, and marks no editor as away", async () => {
  const editors = [];
  for (const [i, node] of nodes.entries()) {
    const socket = await app.at(node).socket();
    editors.push(await must(socket.call("locks.acquire", { fileId: `rolled-${i}`, kind: "edit" })));
  }
  const { revision } = await must(app.call("locks.status", { fileIds: ["rolled-0"] }));

  for (const node of nodes) {
    expect(await node.end("SIGTERM")).toBe(0);
    await node.start();
    for (const hold of editors)
      expect(await beat(node, hold)).toMatchObject({ lock: { fence: hold.lock.fence } });
  }
  expect(await eventsAfter(app, revision)).toEqual([]);
});

test("the command line moves a serving PostgreSQL into SQLite", async () => {
  await must(admin.upload("plan.txt", "text"));
  const folder = cluster.env.DOORPLATE_DATA_DIR;
  const file = path.join(folder, "backup");
  const restore = (...flags) => doorplate(["restore", file, "--data-dir", folder, ...flags], {});

  await doorplate(["backup", file], cluster.env);

  expect(await restore()).toContain("people: 1, documents: 1");
  await expect(restore()).rejects.toThrow(/ended with 1: .*Cannot restore .*--replace/);
  expect(await restore("--replace")).toContain("Restored");
});

test("the log is JSON, and holds no secret even when requests and the database fail", async () => {
  const [node] = nodes;
  const signIn = (body) => fetch(`${node.url}/api/v1/sign-in`, { method: "POST", body });
  const hold = await must(app.call("locks.acquire", { fileId: "logged" }));
  await refused("invalid", signIn(`{"username": "admin", "password": "${password}"`));
  node.databaseLine.cut();
  await refused("unavailable", signIn(JSON.stringify({ username: "admin", password })));
  await refused("unavailable", beat(node, hold));
  node.databaseLine.mend();
  await node.end("SIGTERM");
  await node.start();

  const log = nodes.map((each) => each.log).join("");
  const messages = log.match(/.+\n/g).map((line) => JSON.parse(line).msg);
  expect(messages).toContain("The database failed");
  expect(messages).not.toContain("A command failed");
  for (const secret of [...cluster.secrets, hold.token]) expect(log).not.toContain(secret);
});
