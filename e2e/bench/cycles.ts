import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { Doorplate } from "../../dist/client/index.js";
import { must } from "../support/caller.ts";
import { median, rateOf, repeat, report, timed } from "./measure.ts";
import { cycleOver, withEcho, withEtcd, withPlainDesign, withRedis } from "./peers/index.ts";
import { withDoorplate } from "./subject.ts";

const CALLERS = 64;

async function measure(what, cycle) {
  const rateWith = (callers) => rateOf(callers, (caller) => cycle(`name-${caller}`, caller));
  report(`${what}, ${CALLERS} callers`, await rateWith(CALLERS), "cycles/s");
  report(`${what}, one caller`, await rateWith(1), "cycles/s");
}

/** Over node:http, since `fetch` would cost the load more than the server. */
function overHttp(node, key) {
  const options = {
    method: "POST",
    agent: new Agent({ keepAlive: true }),
    headers: { authorization: `Bearer ${key}` },
  };
  return {
    call: (name, body) =>
      new Promise((resolve, reject) => {
        const answered = async (response) =>
          resolve({ ok: response.statusCode === 200, ...(await json(response)) });
        request(`${node.url}/api/v1/${name.replace(".", "/")}`, options, answered)
          .on("error", reject)
          .end(JSON.stringify(body));
      }),
  };
}

/** With everyone on one name, the order of the grants in the log must be that of the line. */
async function handOvers(provider, socket) {
  const { revision } = await must(socket.call("locks.status", { fileIds: [] }));
  const cycles = Array.from({ length: CALLERS }, (_, i) =>
    cycleOver(socket, { userId: `${i}`, waitMs: 60_000 }),
  );
  report(
    `Doorplate, ${provider}, ${CALLERS} callers on one name`,
    await rateOf(CALLERS, (i) => cycles[i]("one")),
    "hand-overs/s",
  );
  const line = [];
  for (
    let page = { revision };
    (page = await must(socket.call("events.list", { after: page.revision }))).events.length > 0;
  ) {
    for (const { type, userId } of page.events) {
      if (type === "queued") line.push(userId);
      if (type === "acquired" && (line.shift() ?? userId) !== userId)
        throw new Error("A waiter was served out of order.");
    }
  }
}

async function addedToASave(provider, client) {
  const save = () => setTimeout(10);
  const added = await repeat(100, async () => {
    let saveMs;
    return (
      (await timed(() => client.withLock("save", async () => (saveMs = await timed(save))))) -
      saveMs
    );
  });
  report(`Doorplate, ${provider}, what a lock adds to a 10 ms save`, median(added), "ms");
}

const doorplateOn = (provider, size = 1) =>
  withDoorplate({ provider, size }, async ({ nodes, node, app }) => {
    const what = `Doorplate, ${provider}${size > 1 ? `, ${size} nodes` : ""}`;
    const sockets = await Promise.all(nodes.map((each) => app.at(each).socket()));
    const cycles = sockets.map((socket) => cycleOver(socket));
    await measure(`${what}, a command a frame`, (name, caller) => cycles[caller % size](name));
    if (size > 1) return;

    const client = new Doorplate({ url: node.url, key: app.key });
    await measure(`${what}, SDK`, async (name) => {
      if (!(await (await client.enter(name)).exit())) throw new Error(`${name} was not held.`);
    });
    await addedToASave(provider, client);
    await client.close();
    await measure(`${what}, HTTP`, cycleOver(overHttp(node, app.key)));
    await handOvers(provider, sockets[0]);
  });

export async function cycles() {
  await withEtcd((cycle) => measure("etcd", cycle));
  await doorplateOn("SQLite");
  await doorplateOn("PostgreSQL");
  await doorplateOn("PostgreSQL", 2);
  await withRedis((cycle) => measure("Redis, appendfsync always", cycle));
  await withPlainDesign((cycle) => measure("A Prisma transaction a command", cycle));
  await withEcho((cycle) => measure("Socket.IO echo", cycle));
}
