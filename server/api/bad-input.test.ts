import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { openOffice } from "../../e2e/support/office.ts";

const headOf = async (site) => (await site.core.journal.view()).revision;

const malformed = [
  [{}, "fileId"],
  [{ fileId: "" }, "fileId"],
  [{ fileId: 7 }, "fileId"],
  [{ fileId: { not: "" } }, "fileId"],
  [{ fileId: "a\0b" }, "fileId"],
  [{ fileId: "a\nb" }, "fileId"],
  [{ fileId: "\ud800" }, "fileId"],
  [{ fileId: "汉".repeat(171) }, "fileId"],
  [{ fileId: "f", token: "short" }, "token"],
  [{ fileId: "f", kind: "forever" }, "kind"],
  [{ fileId: "f", ttlMs: 99 }, "ttlMs"],
  [{ fileId: "f", ttlMs: 1e300 }, "ttlMs"],
  [{ fileId: "f", waitMs: -1 }, "waitMs"],
  [{ fileId: "f", note: "\0" }, "note"],
  [{ fileId: "f", note: "x".repeat(limits.noteLength + 1) }, "note"],
  [{ fileId: "f", kind: "edit", owner: "me" }, "owner"],
  [[], "body"],
  ["text", "body"],
];

test.each(["HTTP", "Socket.IO"])(
  "over %s, bad commands name their fault and spoil no neighbour's",
  async (transport) => {
    const { site } = await openOffice();
    const app = await site.app("crm");
    const caller = transport === "HTTP" ? app : await app.socket();
    const before = await headOf(site);
    const replies = await Promise.all(
      malformed.flatMap(([body], i) => [
        caller.call("locks.acquire", body),
        caller.call("locks.acquire", { fileId: `good ${i}` }),
      ]),
    );
    expect(replies).toMatchObject(
      malformed.flatMap(([, field]) => [{ code: "invalid", field }, { ok: true }]),
    );
    expect(await headOf(site)).toBe(before + malformed.length);

    const huge = { fileId: "f", padding: "汉".repeat(limits.commandBytes / 2) };
    expect(await caller.call("locks.acquire", huge)).toMatchObject({
      code: "too_large",
      limit: limits.commandBytes,
    });
    expect((await caller.call("locks.acquire", { fileId: "f" })).ok).toBe(true);
  },
);

test("HTTP refusals are problem documents, whatever was wrong with the request", async () => {
  const { alice } = await openOffice();
  for (const [route, init, status, code] of [
    ["/locks/acquire", { method: "POST", body: "{ not json" }, 400, "invalid"],
    [
      "/locks/acquire",
      {
        method: "POST",
        body: "{}",
        headers: { "content-type": "application/json; charset=klingon" },
      },
      400,
      "invalid",
    ],
    ["/locks/acquire", { method: "GET" }, 404, "not_found"],
    ["/locks/watch", { method: "POST", body: '{"fileIds":[]}' }, 404, "not_found"],
    ["/documents/%E0%A4%A/content", {}, 400, "invalid"],
    ["/documents/%00/content", {}, 400, "invalid"],
    ["/documents?limit=many", {}, 400, "invalid"],
    ["/documents?name=a&name=b", { method: "POST" }, 400, "invalid"],
    ["/documents/x/content?baseVersion=", { method: "PUT" }, 400, "invalid"],
    ["/documents", { headers: { authorization: "Bearer dpk_wrong" } }, 401, "unauthenticated"],
  ]) {
    const response = await alice.fetch(route, init);
    expect(response.headers.get("content-type")).toMatch(/^application\/problem\+json/);
    expect([route, response.status, await response.json()]).toMatchObject([
      route,
      status,
      { status, code, detail: expect.any(String) },
    ]);
  }
});

test("a socket survives unknown commands and missing acknowledgements, and a flood closes only itself", async () => {
  const { alice, id } = await openOffice();
  const [socket, flooder] = [await alice.socket(), await alice.socket()];
  socket.emit("locks.status");
  socket.emit("locks.acquire", null, 5);
  for (const name of ["nope", "constructor", "__proto__", 7])
    expect((await socket.call(name)).code).toBe("not_found");
  flooder.emit("locks.acquire", "x".repeat(9 * limits.commandBytes));
  await expect.poll(() => flooder.connected).toBe(false);
  expect((await socket.call("locks.acquire", { fileId: id })).ok).toBe(true);
});

test("a request that offers to switch to HTTP/2, as Java's do, is answered as it is", async () => {
  const { site, alice } = await openOffice();
  const headers = {
    authorization: `Bearer ${alice.key}`,
    connection: "Upgrade, HTTP2-Settings",
    upgrade: "h2c",
    "http2-settings": "",
  };
  const outgoing = request(`${site.url}/api/v1/documents?name=a.txt`, { method: "POST", headers });
  const [response] = await once(outgoing.end("x".repeat(200_000)), "response");
  expect(await alice.read((await json(response)).id)).toHaveLength(200_000);
});
