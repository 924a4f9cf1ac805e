// Never a 500 and never a crash. A site also fails its test if it logged a bug, and Vitest fails on
// any uncaught error. For a longer search: SEED=7 RUNS=20000 npx vitest run e2e/arbitrary-input
import { once } from "node:events";
import { request } from "node:http";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commands } from "../client/protocol/index.ts";
import { describeApi } from "../server/api/openapi.ts";
import { damaged, fitting, headerValue, json, textAmong, urlPart } from "./support/arbitraries.ts";
import { must } from "./support/caller.ts";
import { openOffice } from "./support/office.ts";
import { LOCKINFO, openIn } from "./support/webdav.ts";

const numRuns = Number(process.env.RUNS ?? 600);
const options = { timeout: 300 * numRuns };
const forAny = (input, check) =>
  fc.assert(fc.asyncProperty(input, check), {
    seed: Number(process.env.SEED ?? 1225),
    numRuns,
    // A site remembers earlier inputs, so a smaller one would not meet the same state.
    endOnFailure: true,
  });

const TOKEN = "a-token-of-our-own";
const DRAFT = "a-draft-of-our-own";

/** An office in which a lock, a draft, steps and an app exist, and the words that name them. */
async function openBusyOffice() {
  const office = await openOffice();
  const { site, admin, id, take } = office;
  const app = await site.app("crm");
  const { id: other } = await must(admin.upload("other.txt", "one"));
  const steps = [{ name: "Review", handlers: ["root", "alice"] }];
  await must(admin.call("steps.set", { id: other, steps }));
  await must(take(admin, { token: TOKEN }));
  const draft = `/drafts/${DRAFT}/content?documentId=${id}&baseVersion=1`;
  await must(admin.fetch(draft, { method: "PUT", body: "two" }));
  const words = [id, id, id, other, other, TOKEN, DRAFT, "bob", "carol", "crm", "1", "2"];
  return { ...office, app, text: textAmong(words) };
}

/** Sends what `fetch` would refuse or tidy up, and gives the status. */
async function statusOf(site, { body, ...rest }) {
  const bytes = Buffer.from(body ?? "");
  const headers = { ...rest.headers, "content-length": bytes.length };
  const outgoing = request({ ...rest, host: "127.0.0.1", port: site.port, headers });
  const [response] = await once(outgoing.end(bytes), "response");
  await once(response.resume(), "end");
  return response.statusCode;
}

const someOf = (fields) => fc.record(fields, { requiredKeys: [] });
/** Each is absent from most requests, so that no one refusal hides all that lies behind it. */
const fewOf = (fields) =>
  fc
    .subarray(Object.entries(fields), { maxLength: 2 })
    .chain((entries) => fc.record(Object.fromEntries(entries)));

test("commands with arbitrary fields, over both transports", options, async () => {
  const { site, alice, admin, app, id, text } = await openBusyOffice();
  const claims = { userId: "bob", userName: "Bob", role: "admin", fileIds: [id, "crm"] };
  const ticket = site.caller((await must(app.call("tickets.create", claims))).ticket);
  const callers = [];
  for (const http of [admin, admin, alice, app, ticket])
    callers.push({ http, socket: await http.socket() });

  // These would wait, hash slowly, send to an address, or shut out a caller.
  const harmless = { waitMs: 0, password: undefined, url: undefined, requestsPerSecond: null };
  const command = fc.constantFrom(...Object.keys(commands)).chain((name) =>
    fc.record({
      name: fc.constant(name),
      body: fitting(commands[name].body, text),
      caller: fc.nat(callers.length - 1),
      overHttp: commands[name].route === null ? fc.constant(false) : fc.boolean(),
    }),
  );
  const codes = new Set();
  await forAny(command, async ({ name, body, caller, overHttp }) => {
    const { http, socket } = callers[caller];
    const fitsAnAddress = body.id?.isWellFormed() ?? true;
    const { code } = await (overHttp && fitsAnAddress ? http : socket).call(name, {
      ...body,
      ...harmless,
    });
    codes.add(code);
    expect(["internal", "unavailable"]).not.toContain(code);
  });
  expect([...codes]).toEqual(
    expect.arrayContaining([undefined, "invalid", "forbidden", "not_found", "lock_lost"]),
  );
});

test("arbitrary HTTP requests", options, async () => {
  const { site, admin, text } = await openBusyOffice();
  const part = urlPart(text);
  const api = describeApi()
    .operations.filter(({ route }) => route)
    .map(({ route, parameters }) => ({
      method: route.method,
      path: `/api/v1${route.path}`,
      names: parameters.filter((one) => one.in === "query").map((one) => one.name),
    }));
  const pages = ["/{x}", "/assets/{x}", "/api/{x}", "/embed.js", "/readyz", "/socket.io/"];
  const routes = fc.oneof(
    fc.constantFrom(...api),
    { weight: 2, arbitrary: fc.constantFrom(...api.filter(({ names }) => names.length > 0)) },
    // With all of its fields spoilt, an upload would next to never get through.
    fc.constant({ method: "post", path: "/api/v1/documents", names: ["name"] }),
    fc.constantFrom(...pages.map((path) => ({ method: "get", path, names: ["EIO", "sid"] }))),
  );
  const anyRequest = routes.chain(({ method, path, names }) =>
    fc.record({
      method: fc.oneof(
        { weight: 9, arbitrary: fc.constant(method) },
        fc.constantFrom("HEAD", "OPTIONS", "PUT", "DELETE", "TRACE", "PROPFIND"),
      ),
      path: fc
        .tuple(part, someOf(Object.fromEntries(names.map((name) => [name, part]))), fc.nat(9))
        .map(([id, fields, repeat]) => {
          const query = Object.entries(fields).map((pair) => pair.join("="));
          // Within the 16 KiB that Node allows a request's head.
          const search = [...query, ...query.slice(repeat, repeat + 1)].join("&").slice(0, 4000);
          return `${path.replace(/\{\w+\}/, () => id)}?${search}`;
        }),
      headers: fewOf({
        authorization: headerValue("Bearer", "Bearer a.b.c", "Bearer dpk_", "Basic YTpi"),
        cookie: headerValue("doorplate=", "doorplate=%", 'doorplate="'),
        origin: headerValue(site.url, "null", "http://["),
        host: headerValue("a:99999", "[", "a b"),
        range: headerValue("bytes=0-1", "bytes=9999999-", "bytes=-"),
        "if-match": headerValue('"a"'),
        "accept-encoding": headerValue("gzip", "br", "*;q=0"),
        "content-type": headerValue("text/plain; charset=utf-16", "multipart/form-data", "a/b;"),
        "content-encoding": headerValue("gzip", "br", "deflate"),
        "lock-token": headerValue(TOKEN),
        "idempotency-key": headerValue("again"),
      }),
      body: fc.oneof(json, damaged(json, text), fc.uint8Array()),
    }),
  );
  const statuses = new Set();
  await forAny(anyRequest, async (input) => {
    const headers = { authorization: `Bearer ${admin.key}`, ...input.headers };
    const status = await statusOf(site, { ...input, headers });
    statuses.add(status);
    expect(status).toBeLessThan(500);
  });
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 401, 404]));
});

test("arbitrary Socket.IO packets and handshakes", options, async () => {
  const { site, alice, id, text } = await openBusyOffice();
  const bystander = await alice.socket();
  const name = fc.oneof(
    fc
      .constantFrom(...Object.keys(commands), "commands", "error", "disconnect", "newListener")
      .map((word) => JSON.stringify(word)),
    json,
  );
  const kind = fc.constantFrom("2", "21", "21", "21", "31", "4", "50-1", "51-1", "2/other,1");
  const event = fc
    .tuple(kind, name, fc.array(json, { maxLength: 2 }))
    .map(([head, ...items]) => `${head}[${items.flat()}]`);
  const frame = fc
    .array(fc.oneof({ weight: 9, arbitrary: fc.tuple(fc.nat(), name, json) }, fc.array(json)), {
      maxLength: 3,
    })
    .map((rows) => `2["commands",[${rows.map((row) => `[${row}]`)}]]`);
  const handshake = fc.oneof(
    json.map((auth) => `0${auth}`),
    json.map((token) => `0{"token":${token}}`),
    text.map((token) => `0${JSON.stringify({ token })}`),
  );
  const packet = fc.oneof(
    { weight: 6, arbitrary: event },
    { weight: 2, arbitrary: frame },
    damaged(event, text),
    fc.uint8Array(),
    handshake,
  );
  const outcomes = new Set();
  let socket;
  await forAny(fc.tuple(packet, fc.option(handshake, { freq: 2 })), async ([data, hello]) => {
    if (!socket?.connected) socket = await alice.socket();
    // Answered after the packet before it was taken in, unless that closed the socket.
    const probe = socket.call.bind(null, "locks.status", { fileIds: [id] });
    // The replies to these packets must not pass for the probe's.
    socket.ids += 1e6;
    socket.io.engine.write(data);
    outcomes.add(
      await probe().then(
        ({ ok }) => ok,
        () => "closed",
      ),
    );
    if (hello === null) return;
    const path = "/socket.io/?EIO=4&transport=polling";
    const { sid } = JSON.parse((await (await fetch(site.url + path)).text()).slice(1));
    const body = `4${hello}`;
    expect(await statusOf(site, { method: "POST", path: `${path}&sid=${sid}`, body })).toBe(200);
  });
  expect(outcomes).toEqual(new Set([true, "closed"]));
  expect((await bystander.call("locks.status", { fileIds: [id] })).ok).toBe(true);
});

test("arbitrary WebDAV requests", options, async () => {
  const { site, alice, id } = await openOffice();
  let program = await openIn(alice, id);
  await must(program.lock());
  const { pathname } = new URL(program.url);
  const folder = pathname.replace(/[^/]*$/, "");
  const text = textAmong([
    "<",
    "&",
    "&#0;",
    "&#xD800;",
    "<!--",
    "<![CDATA[",
    "<?a?>",
    ":",
    "xmlns",
  ]);
  const tag = fc.constantFrom(
    ...["prop", "allprop", "propname", "getetag", "lockdiscovery", "lockscope", "shared", "owner"],
    ...["D:prop", "x:a", "x:xmlns", "x:xml", "xml:a", "xmlns", "x:合同", "__proto__", "toString"],
  );
  const attribute = fc.constantFrom(
    ...["", "", "", ' xmlns=""', ' xmlns:x="&#0;"', ' xmlns:x="&lt;"'],
    ...[' xmlns="http://www.w3.org/2000/xmlns/"', ' xmlns="http://www.w3.org/XML/1998/namespace"'],
  );
  const element = (inside) =>
    fc
      .tuple(tag, attribute, inside)
      .map(([name, more, body]) => `<${name}${more}>${body}</${name}>`);
  const leaves = fc.array(element(fc.constant("")), { maxLength: 3 }).map((all) => all.join(""));
  const inside = fc.oneof(
    leaves.map((all) => `<prop>${all}</prop>`),
    element(leaves),
    fc.constant("<a>".repeat(2000) + "</a>".repeat(2000)),
  );
  const xml = (root) =>
    inside.map((body) => `<${root} xmlns="DAV:" xmlns:D="DAV:" xmlns:x="urn:x">${body}</${root}>`);
  const methods = ["PROPFIND", "PROPFIND", "PROPFIND", "LOCK", "LOCK", "UNLOCK", "PUT", "GET"];
  const anyRequest = fc
    .constantFrom(...methods, "HEAD", "OPTIONS", "PROPPATCH", "MOVE", "DELETE", "MKCOL")
    .chain((method) => {
      const body =
        method === "LOCK" ? fc.oneof(xml("lockinfo"), fc.constant(LOCKINFO)) : xml("propfind");
      return fc.record({
        method: fc.constant(method),
        path: fc.oneof(
          { weight: 6, arbitrary: fc.constantFrom(pathname, pathname, pathname, folder) },
          fc.tuple(fc.constantFrom(folder, "/dav/"), urlPart(text)).map((parts) => parts.join("")),
        ),
        showsToken: fc.boolean(),
        headers: fewOf({
          if: headerValue("(<opaquelocktoken:a>)", "(Not <DAV:no-lock>)", "(["),
          depth: headerValue("0", "1", "infinity"),
          timeout: headerValue("Second-0", "Second-1", `Second-${"9".repeat(400)}`, "Infinite"),
          "user-agent": headerValue("LibreOffice", "Microsoft"),
          "content-type": headerValue("text/xml; charset=utf-16", "text/xml; charset=none"),
          "content-encoding": headerValue("gzip"),
          "content-range": headerValue("bytes 0-1/2"),
        }),
        body: fc.oneof({ weight: 4, arbitrary: body }, damaged(body, text), fc.uint8Array()),
      });
    });
  const statuses = new Set();
  await forAny(anyRequest, async ({ showsToken, headers, ...input }) => {
    // An earlier request may have ended the link's right to edit.
    if (showsToken && (await program.lock()) !== 200) {
      program = await openIn(alice, id);
      await must(program.lock());
    }
    const path = input.path.replace(folder, new URL(".", program.url).pathname);
    const token = showsToken && { "lock-token": program.token };
    const status = await statusOf(site, { ...input, path, headers: { ...token, ...headers } });
    statuses.add(status);
    expect(status).toBeLessThan(500);
  });
  expect([...statuses]).toEqual(expect.arrayContaining([200, 204, 207, 400, 404, 405]));
});
