import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commands } from "../../client/protocol/index.ts";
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

test("arbitrary bodies never meet a bug in the server", async () => {
  const { site, alice, admin, id } = await openOffice();
  const callers = [
    await admin.socket(),
    await alice.socket(),
    await (await site.app("crm")).socket(),
    admin,
  ];
  const text = fc.oneof(
    fc.constantFrom(id, "bob", "crm", "edit", "checkout", "9007199254740991"),
    fc.string({ unit: "binary" }),
  );
  const number = fc.oneof(fc.nat(3), fc.constantFrom(1000, 2 ** 31, 2 ** 53 - 1));
  // Mostly of the type that the field wants, or next to nothing would get past the schema.
  const fitting = (schema) =>
    fc
      .array(fc.oneof(text, number, fc.boolean(), fc.array(text), fc.jsonValue({ maxDepth: 2 })), {
        minLength: 8,
      })
      .map(
        (values) =>
          values.find((value) => schema.safeParse(value).success) ??
          (schema.safeParse(undefined).success ? undefined : values[0]),
      );
  const unwanted = ["waitMs", "password", "disabled", "admin", "url", "requestsPerSecond"];
  const command = fc.constantFrom(...Object.keys(commands)).chain((name) => {
    const fields = Object.entries(commands[name].body.shape).filter(
      ([key]) => !unwanted.includes(key),
    );
    return fc.tuple(
      fc.constant(name),
      fc.record(Object.fromEntries(fields.map(([key, schema]) => [key, fitting(schema)]))),
    );
  });
  const codes = new Set();
  await fc.assert(
    fc.asyncProperty(command, fc.nat(3), async ([name, body], who) => {
      const caller = commands[name].route === undefined ? callers[who] : callers[0];
      const { code } = await caller.call(name, body);
      codes.add(code);
      expect(["internal", "unavailable"]).not.toContain(code);
    }),
    { seed: Number(process.env.SEED ?? 1225), numRuns: 600 },
  );
  expect([...codes]).toEqual(
    expect.arrayContaining([undefined, "invalid", "forbidden", "not_found"]),
  );
}, 180_000);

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
