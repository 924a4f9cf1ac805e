import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { restartSlowly } from "../../e2e/support/draining.ts";
import { openSite } from "../../e2e/support/vitest.ts";
import { openIn } from "../../e2e/support/webdav.ts";
import { refusalFor } from "../commands/run.ts";

test("a node that is stopping finishes an upload, and keeps holders alive meanwhile", async () => {
  const site = await openSite();
  const [alice, crm] = [await site.person("alice"), await site.app("crm")];
  const socket = await crm.socket();
  const { token } = await must(socket.call("locks.acquire", { fileId: "job" }));
  const hold = { fileId: "job", token };
  const finish = await restartSlowly(site, alice);
  const replies = [];
  for (const caller of [socket, crm]) {
    replies.push(await caller.call("locks.heartbeat", hold));
    replies.push(await caller.call("locks.acquire", { fileId: "other" }));
  }
  const response = await finish();

  const expected = [{ ok: true }, { code: "unavailable" }];
  expect(replies).toMatchObject([...expected, ...expected]);
  expect(socket.pushes["node.stopping"]).toEqual([{ spreadMs: 2 }]);
  expect(response.statusCode).toBeLessThan(300);
  const [{ id }] = (await must(alice.call("documents.list"))).documents;
  expect(await alice.read(id)).toBe("the whole text");
});

test("a node that is stopping lets a desktop program refresh, save and close, but not begin", async () => {
  const site = await openSite();
  const alice = await site.person("alice");
  const { id } = await must(alice.upload("plan.docx", "one"));
  const word = await openIn(alice, id);
  await must(word.lock());
  const finish = await restartSlowly(site, alice);

  const statuses = [await word.refresh()];
  for (const method of ["OPTIONS", "HEAD", "PROPFIND"])
    statuses.push((await word.send(method)).status);
  statuses.push(await word.save("two"), await word.unlock(), await word.lock());
  await finish();

  expect(statuses).toEqual([200, 200, 200, 207, 204, 204, 503]);
  expect(await alice.read(id)).toBe("two");
});

test("work that outlives its node is refused as unavailable, and is no bug", async () => {
  const site = await openSite();
  const { journal, log } = site.core;
  await site.restart();

  for (const work of [
    () => journal.view(),
    () => journal.database.read.person.count(),
    () => journal.write((write) => write.db.person.count()),
  ]) {
    const reply = await work().catch((error) => refusalFor(error, log));
    expect(reply, String(work)).toMatchObject({ code: "unavailable" });
  }
});
