import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { operator } from "../accounts/callers.ts";
import { auditTrail } from "../commands/history/history.ts";

const lists = (count, body = {}) =>
  Array.from({ length: count }, (_, n) => [n, "documents.list", body]);

async function answered(site) {
  const { text } = await site.core.metrics.report();
  return Number(/command="documents.list",outcome="ok"} (\d+)/.exec(text)?.[1] ?? 0);
}

test("another's heartbeat and list are answered in the midst of a frame of lists", async () => {
  const { site, alice, bob, id, take } = await openOffice();
  const { token } = await must(take(bob));
  const [greedy, other] = [await alice.socket(), await bob.socket()];

  await must(greedy.call("commands", lists(300)));
  await must(other.call("locks.heartbeat", { fileId: id, token }));
  await must(other.call("documents.list"));

  expect(await answered(site)).toBeLessThan(150);
  await expect
    .poll(() => greedy.pushes.replies.flat().filter(([, { ok }]) => ok))
    .toHaveLength(300);
});

test("no more lists are read for a socket that has stopped reading, until it goes on", async () => {
  const { site, alice } = await openOffice();
  const socket = await alice.socket({ transports: ["polling"] });
  const { transport } = socket.io.engine;
  const poll = transport.doPoll;
  transport.doPoll = () => {};

  await must(socket.call("commands", lists(100)));
  // Her own other requests go on, and each has let one of the hundred start, if any could.
  for (let n = 0; n < 30; n++) await must(alice.call("documents.list"));
  expect(await answered(site)).toBeLessThan(30 + 10);

  transport.doPoll = poll;
  transport.doPoll();
  await expect.poll(() => socket.pushes.replies.flat()).toHaveLength(100);
});

test("an export of the log lets other work run between its pages", async () => {
  const { site } = await openOffice();
  await site.core.journal.write(async (write) => {
    for (let n = 0; n < 1000; n++)
      write.log({ space: "app", fileId: `f${n}` }, "committed", operator());
  });

  const events = await auditTrail({ core: site.core, caller: operator() }, { app: "app" });
  const read = [];
  const readByNextTurn = new Promise((resolve) => setImmediate(() => resolve(read.length)));
  for await (const event of events) read.push(event);

  expect(read).toHaveLength(1000);
  expect(await readByNextTurn).toBeLessThan(1000);
});
