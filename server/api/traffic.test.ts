import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { openSite } from "../../e2e/support/vitest.ts";
import { refusalFor } from "../commands/run.ts";

test("a node that is stopping finishes an upload, and keeps holders alive meanwhile", async () => {
  const site = await openSite();
  const [alice, crm] = [await site.person("alice"), await site.app("crm")];
  const socket = await crm.socket();
  const { token } = await socket.call("locks.acquire", { fileId: "job" });
  const hold = { fileId: "job", token };
  const upload = request(`${site.url}/api/v1/documents?name=slow.txt`, {
    method: "POST",
    headers: { authorization: `Bearer ${alice.key}`, expect: "100-continue" },
  });
  await once(upload, "continue");

  const restarted = site.restart();
  await expect.poll(async () => (await fetch(`${site.url}/readyz`)).status).toBe(503);
  const replies = [];
  for (const caller of [socket, crm]) {
    replies.push(await caller.call("locks.heartbeat", hold));
    replies.push(await caller.call("locks.acquire", { fileId: "other" }));
  }
  const [response] = await once(upload.end("the whole text"), "response");
  response.resume();
  await restarted;

  const expected = [{ ok: true }, { code: "unavailable" }];
  expect(replies).toMatchObject([...expected, ...expected]);
  expect(socket.pushes["node.stopping"]).toEqual([{ spreadMs: 2 }]);
  expect(response.statusCode).toBeLessThan(300);
  const [{ id }] = (await alice.call("documents.list")).documents;
  expect(await alice.read(id)).toBe("the whole text");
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
