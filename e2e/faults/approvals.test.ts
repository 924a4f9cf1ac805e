import { expect, onTestFinished, test } from "vitest";
import { must } from "../support/caller.ts";
import { eventsAfter, startCluster } from "./cluster.ts";
import { seeded } from "./random.ts";

const DOCUMENTS = 4;
/** Rounds in which all sorts of moves race. After them people only sign. */
const ROUGH = 14;

const steps = [
  { name: "Draft", handlers: ["ann", "bo"] },
  { name: "Board", handlers: ["ann", "bo", "cy"], needs: "all" },
  { name: "Seal", handlers: ["bo", "cy"] },
];

/** Replays a document's log by the rules as the guide states them. Gives who stands signed on each step. */
function replay(events) {
  let at = 0;
  const signed = steps.map(() => []);
  for (const { type, step, userId, version } of events) {
    if (type === "committed") signed[at] = [];
    if (type === "submitted" || type === "returned") expect(step).toBe(steps[at]?.name);
    if (type === "returned") signed.fill([], --at);
    if (type === "taken_back") {
      at = steps.findIndex(({ name }) => name === step);
      expect(signed.slice(at + 1).flat()).toEqual([]);
      signed[at] = signed[at].filter((one) => one.userId !== userId);
    }
    if (type !== "submitted") continue;
    const { handlers, needs } = steps[at];
    expect(handlers.filter((one) => !signed[at].some((it) => it.userId === one))).toContain(userId);
    signed[at] = [...signed[at], { userId, version }];
    if (needs !== "all" || signed[at].length === handlers.length) at++;
  }
  expect(at).toBe(steps.length);
  return signed;
}

test("moves race on two nodes, one of which is killed: no step passes unsigned, or twice", async () => {
  const seed = process.env.SEED ?? "1";
  const random = seeded(seed);
  const cluster = await startCluster({ provider: "postgresql", size: 2 });
  onTestFinished(cluster.stop);
  const { nodes, admin } = cluster;
  const people = await Promise.all(["ann", "bo", "cy"].map(cluster.person));
  await must(admin.call("routes.set", { name: "Contract", steps }));
  const ids = [];
  while (ids.length < DOCUMENTS) {
    const { id } = await must(admin.upload("contract.txt", "one"));
    ids.push((await must(admin.call("steps.set", { id, route: "Contract" }))).id);
  }

  const replies = [];
  let requests = 0;
  async function attempt(person, node, { id, version, workflow }, kind) {
    const requestId = `request-${requests++}`;
    const body = { id, version, position: workflow.position, comment: requestId, requestId };
    const send = (through) =>
      kind === "save"
        ? person.at(through).checkIn(id, requestId, { baseVersion: version, requestId })
        : person.at(through).call(`steps.${kind}`, body);
    // With no answer it is repeated on the node that lives, as a page would.
    const reply = await send(node).catch(() => send(nodes[0]));
    replies.push({ ...reply, kind, requestId });
  }

  const read = () => Promise.all(ids.map((id) => must(admin.call("documents.get", { id }))));
  for (let round = 0, open = await read(); open.length > 0; round++) {
    const kinds = round < ROUGH ? ["submit", "submit", "return", "takeBack", "save"] : ["submit"];
    // Everyone acts on both nodes at once, from the same view.
    const racing = open.flatMap((document) =>
      random
        .shuffle(people.flatMap((person) => nodes.map((node) => [person, node])))
        .map(([person, node]) => attempt(person, node, document, random.pick(kinds))),
    );
    const killing = round % 6 === 2 && Promise.race(racing).then(() => nodes[1].end("SIGKILL"));
    await Promise.all([...racing, killing]);
    if (killing) await nodes[1].start();
    open = (await read()).filter(({ workflow }) => workflow.state !== "finished");
  }

  const log = await eventsAfter(admin, 0);
  const recorded = [];
  for (const { id, workflow } of await read()) {
    const events = log.filter(({ fileId }) => fileId === id);
    const standing = workflow.steps.map(({ signOffs }) => signOffs.filter((one) => !one.voidedAt));
    expect(standing, `SEED=${seed}`).toMatchObject(replay(events));
    expect(events.filter(({ type }) => type === "finished")).toHaveLength(1);
    recorded.push(...workflow.steps.flatMap(({ signOffs }) => signOffs.map((one) => one.comment)));
  }
  const accepted = replies.filter(({ ok, kind }) => ok && kind === "submit");
  expect(recorded.sort()).toEqual(accepted.map(({ requestId }) => requestId).sort());
  expect(replies.filter(({ code }) => code === "internal")).toEqual([]);
  expect(replies.map(({ cause }) => cause)).toContain("step_moved");
}, 180_000);
