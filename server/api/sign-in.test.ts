import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { must, openSocket, refused, replyOf } from "../../e2e/support/caller.ts";
import { onPostgresql, openSite } from "../../e2e/support/vitest.ts";
import { setupSecret } from "../commands/accounts/signing-in.ts";
import { DAY } from "../time.ts";

const post = (site, route, body, headers = {}) =>
  fetch(`${site.url}/api/v1${route}`, { method: "POST", headers, body: JSON.stringify(body) });

async function signedIn(env?) {
  const site = await openSite(env);
  const alice = await site.person("alice");
  const signIn = (more = {}, headers?) =>
    post(site, "/sign-in", { username: "alice", password: alice.password, ...more }, headers);
  const setCookie = (await signIn({ username: " Alice" })).headers.get("set-cookie");
  const cookie = setCookie.split(";")[0];
  const session = async (headers = {}) =>
    (await post(site, "/session/get", {}, { cookie, ...headers })).status;
  return { site, alice, signIn, setCookie, cookie, session };
}

test("the first admin is made once, and only with the link's secret", async () => {
  const site = await openSite();
  const admin = { username: "root", password: "long enough" };
  const app = await site.app("crm");
  const { ticket } = await must(
    app.call("tickets.create", {
      userId: "u",
      userName: "u",
      fileIds: ["f"],
      role: "admin",
    }),
  );
  for (const secret of ["guess", ticket])
    expect((await post(site, "/setup", { ...admin, secret })).status).toBe(403);
  const secret = await setupSecret(site.core);
  const replies = await Promise.all(
    ["a", "b", "c"].map(async (username) =>
      replyOf(await post(site, "/setup", { ...admin, username, secret })),
    ),
  );
  expect(replies.filter((reply) => reply.ok)).toMatchObject([{ person: { admin: true } }]);
  expect(await setupSecret(site.core)).toBeUndefined();
});

test("the cookie is closed to scripts, works on plain http, and ends at sign-out", async () => {
  const { site, setCookie, cookie, session } = await signedIn();
  expect(setCookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect(setCookie).not.toMatch(/Secure/);
  const socket = await openSocket(site.url, { extraHeaders: { cookie, origin: site.url } });
  expect(await session()).toBe(200);
  await must(post(site, "/sign-out", {}, { cookie }));
  expect(await session()).toBe(401);
  await expect.poll(() => socket.connected).toBe(false);
});

test("the public address sets the cookie's path and safety, and the one allowed origin", async () => {
  const { site, setCookie, cookie, session } = await signedIn({
    DOORPLATE_PUBLIC_URL: "https://oa.test/doorplate",
  });
  expect(setCookie).toMatch(/Path=\/doorplate\/;.*Secure/);
  expect([
    await session({ origin: "https://oa.test" }),
    await session({ origin: site.url }),
  ]).toEqual([200, 403]);
  const withPath = await fetch(`${site.url}/doorplate/api/v1/documents`, { headers: { cookie } });
  expect(withPath.status).toBe(200);
});

test("another site's page cannot use the cookie, over HTTP or over a socket", async () => {
  const { site, cookie, session, signIn } = await signedIn();
  for (const origin of ["http://other.test", "http://127.0.0.1:1", "null"]) {
    expect(await session({ origin })).toBe(403);
    expect((await signIn({}, { origin })).status).toBe(403);
    expect((await post(site, "/documents?name=a", "x", { cookie, origin })).status).toBe(403);
    for (const transport of ["websocket", "polling"]) {
      const opening = openSocket(site.url, {
        transports: [transport],
        extraHeaders: { cookie, origin },
      });
      await expect(opening).rejects.toMatchObject({ data: { code: "forbidden" } });
    }
  }
  expect(await session({ "sec-fetch-site": "same-site" })).toBe(403);
  expect(
    (await fetch(`${site.url}/socket.io/?EIO=4&transport=polling&j=0`, { headers: { cookie } }))
      .status,
  ).toBe(403);
});

test("a sign-in lasts while it is used, and ends with a new password or a month away", async () => {
  const { site, session, signIn } = await signedIn();
  for (let i = 0; i < 3; i++) {
    site.skipTime(20 * DAY);
    expect(await session()).toBe(200);
  }
  site.skipTime(31 * DAY);
  expect(await session()).toBe(401);

  const cookie = (await signIn()).headers.get("set-cookie").split(";")[0];
  await site.operate("people.update", { userId: "alice", password: "a new password" });
  expect([await session({ cookie }), (await signIn()).status]).toEqual([401, 401]);
  expect((await signIn({ password: "a new password" })).status).toBe(200);
});

test("an unknown, a disabled and a mistaken person get the same answer", async () => {
  const { site, signIn } = await signedIn();
  const mistaken = await replyOf(await signIn({ password: "wrong" }));
  await site.operate("people.update", { userId: "alice", disabled: true });
  expect([
    await replyOf(await signIn()),
    await replyOf(await signIn({ username: "no one!" })),
  ]).toEqual([mistaken, mistaken]);
});

test("guessing is stopped after ten tries, even in a burst, without shutting others out", async () => {
  const { site, signIn } = await signedIn({ DOORPLATE_TRUST_PROXY: "loopback" });
  await site.person("bob");
  const guesses = await Promise.all(
    Array.from({ length: 15 }, () => signIn({ password: "wrong" })),
  );
  expect(guesses.map((guess) => guess.status).sort()).toEqual([
    ...Array(10).fill(401),
    ...Array(5).fill(429),
  ]);
  const limited = await signIn();
  expect([limited.status, Number(limited.headers.get("retry-after")) > 0]).toEqual([429, true]);
  expect((await signIn({ username: "bob" })).status).toBe(200);
  expect((await signIn({}, { "x-forwarded-for": "192.0.2.7" })).status).toBe(200);
});

test("a new password lifts the lockout, whichever process set it", async () => {
  const { site, signIn } = await signedIn();
  for (let n = 0; n < 10; n++) await refused("unauthenticated", signIn({ password: "wrong" }));
  expect((await signIn()).status).toBe(429);

  const command = ["dist/server/cli/main.js", "user", "password", "alice", "--password-stdin"];
  const setting = promisify(execFile)(process.execPath, command, { env: site.env });
  setting.child.stdin.end("a new password");
  await setting;

  expect((await signIn({ password: "a new password" })).status).toBe(200);
});

/** A browser's cookies for one host, whatever the port. */
function cookieJar() {
  const jar = new Map();
  async function visit(site, route, body = {}) {
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await post(site, route, body, { cookie });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(";")[0].split("=");
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    return replyOf(response);
  }
  return {
    jar,
    visit,
    async who(site) {
      const { ok, person } = await visit(site, "/session/get");
      return ok ? person.userId : undefined;
    },
  };
}

test("two installations on one host leave each other's sign-ins alone", async () => {
  const [one, two] = [await openSite(), await openSite()];
  const { password } = await one.person("alice");
  await two.person("bob");
  const { jar, visit, who } = cookieJar();
  await must(visit(one, "/sign-in", { username: "alice", password }));
  expect([...jar.keys()]).toEqual(["doorplate", expect.stringMatching(/^doorplate\.\w+$/)]);
  await must(visit(two, "/sign-in", { username: "bob", password }));
  await one.restart();
  const node = onPostgresql ? await one.addNode() : one;
  expect([await who(node), await who(two)]).toEqual(["alice", "bob"]);

  // As a sign-in from before the upgrade has it.
  jar.delete([...jar.keys()].at(-1));
  for (let n = 0; n < 2; n++) await must(visit(one, "/sign-out"));
  expect([await who(one), await who(two)]).toEqual([undefined, "bob"]);
  await must(visit(two, "/sign-out"));
  expect([...jar]).toEqual([]);
});
