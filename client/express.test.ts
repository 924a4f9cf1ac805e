import { once } from "node:events";
import express from "express";
import { expect, onTestFinished, test, vi } from "vitest";
import { openPrograms } from "../e2e/support/programs.ts";
import { saveGuard, ticketHandler } from "./express.ts";

async function openHost() {
  const programs = await openPrograms();
  const { client, relay } = await programs.connectByRelay();
  const write = vi.fn(() => 8);
  const person = { userId: "alice", userName: "Alice" };
  const grant = ({ query }) => (query.guest ? null : { ...person, fileIds: ["a"], role: "editor" });
  const guard = saveGuard(client, {
    identify: ({ body }) => ({ fileId: "a", userId: body.as }),
    write,
    refused: (_, response, { code, status }) => response.status(status).json({ code }),
  });
  const server = express()
    .get("/ticket", ticketHandler(client, grant))
    .post("/", express.json(), guard, (_, response) => response.json(response.locals))
    .post("/unparsed", guard)
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express counts the parameters
    .use((error, _request, response, _next) => response.status(500).json(error.message))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const { token } = await programs.app.call("locks.acquire", {
    fileId: "a",
    kind: "edit",
    ...person,
  });
  async function save(fields = {}) {
    const body = JSON.stringify({ as: "alice", doorplateToken: token, ...fields });
    const headers = { "content-type": "application/json" };
    const reply = await fetch(url, { method: "POST", headers, body });
    return [reply.status, await reply.json().catch(() => undefined)];
  }
  return { ...programs, client, relay, url, write, save };
}

test("a ticket is given uncached, and withheld from a stranger or in an outage", async () => {
  const { url, relay } = await openHost();
  const reply = await fetch(`${url}/ticket`);
  expect(reply.headers.get("cache-control")).toBe("no-store");
  expect(await reply.json()).toEqual({ ticket: expect.any(String) });
  expect((await fetch(`${url}/ticket?guest=1`)).status).toBe(403);
  relay.cut();
  expect((await fetch(`${url}/ticket`)).status).toBe(503);
});

test("a save is announced only once it is written", async () => {
  const { save, write, stateOf } = await openHost();
  write.mockImplementation(async () => (await stateOf("a")).version + 8);
  expect(await save()).toEqual([200, { version: 8 }]);
  expect((await stateOf("a")).version).toBe(8);
});

test("nothing is written without the live token of the person signed in", async () => {
  const { save, write, site } = await openHost();
  const lost = [409, { code: "lock_lost" }];
  for (const doorplateToken of [undefined, "", "not the token", ["a", "b"], "x".repeat(999)]) {
    expect(await save({ doorplateToken })).toEqual(lost);
  }
  expect(await save({ as: "bob" })).toEqual(lost);
  site.skipTime(31 * 60_000);
  expect(await save()).toEqual(lost);
  expect(write).not.toHaveBeenCalled();
});

test("a conflict or a failed write announces nothing, and the holder can save again", async () => {
  const { save, write, stateOf } = await openHost();
  write.mockReturnValueOnce(null).mockRejectedValueOnce(new Error("disk full"));
  expect(await save()).toEqual([409, { code: "stale_version" }]);
  expect((await save())[0]).toBe(500);
  expect((await stateOf("a")).version).toBe(0);
  expect((await save())[0]).toBe(200);
});

test("a version as a driver gives it is a save, and a count of no rows is not", async () => {
  const { save, write, stateOf } = await openHost();
  write.mockReturnValueOnce(0).mockReturnValueOnce("8").mockReturnValueOnce(9n);
  expect(await save()).toEqual([409, { code: "stale_version" }]);
  expect(await save()).toEqual([200, { version: 8 }]);
  expect(await save()).toEqual([200, { version: 9 }]);
  expect((await stateOf("a")).version).toBe(9);
});

test("a guard that is wired up wrongly says how", async () => {
  const { url, save, write } = await openHost();
  const unparsed = await fetch(`${url}/unparsed`, { method: "POST", body: "a=1" });
  expect(await unparsed.json()).toContain("after a body parser");
  expect(await save({ as: 1001 })).toEqual([500, expect.stringContaining("userId as text")]);
  write.mockReturnValue({ changes: 0 });
  expect(await save()).toEqual([500, expect.stringContaining("must give a version")]);
});

test("an outage before the write refuses the save, and one after it does not", async () => {
  const { save, write, relay, client } = await openHost();
  relay.cut();
  expect(await save()).toEqual([503, { code: "unavailable" }]);
  relay.mend();
  await expect.poll(() => client.connection.status).toBe("online");
  const warning = once(process, "warning");
  write.mockImplementation(() => (relay.cut(), 8));
  expect(await save()).toEqual([200, { version: 8 }]);
  expect((await warning)[0].message).toContain("could not announce");
});
