import { generateKeyPairSync } from "node:crypto";
import { SignJWT } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../e2e/support/free-port.ts";
import { openSite } from "../../../e2e/support/vitest.ts";

const ENTRA = "https://login.microsoftonline.com";
const GOOGLE = "https://accounts.google.com";
const [ours, theirs] = ["a", "b"].map(
  (letter) => `${letter.repeat(8)}-0000-4000-8000-000000000000`,
);
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

/**
 * A site that trusts a public provider. Its name matters to openid-client, so this process's `fetch`
 * answers for it, and lets nothing out but calls to the site.
 */
async function openTrusting(issuer, announced, settings) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { fetch } = globalThis;
  let idToken;
  vi.stubGlobal("fetch", async (address, init) => {
    if (String(address).startsWith(`${url}/`)) return fetch(address, init);
    const endpoints = {
      authorization_endpoint: `${issuer}/auth`,
      token_endpoint: `${issuer}/token`,
    };
    return Response.json(
      String(address) === endpoints.token_endpoint
        ? { token_type: "bearer", access_token: "unused", id_token: idToken }
        : { issuer: announced, ...endpoints },
    );
  });
  onTestFinished(() => vi.unstubAllGlobals());
  const site = await openSite({
    PORT: String(port),
    DOORPLATE_PUBLIC_URL: url,
    DOORPLATE_OIDC_ISSUER: issuer,
    DOORPLATE_OIDC_CLIENT_ID: "doorplate",
    DOORPLATE_OIDC_USERNAME_CLAIM: "email",
    ...settings,
  });

  /** Gives the cause of the refusal, or null. */
  async function signIn(email, claims) {
    const started = await site.caller().fetch("/oidc/start", { method: "POST" });
    const { state, nonce } = Object.fromEntries(new URL((await started.json()).url).searchParams);
    idToken = await new SignJWT({
      iss: issuer,
      sub: email,
      aud: "doorplate",
      nonce,
      email,
      ...claims,
    })
      .setProtectedHeader({ alg: "RS256" })
      .setIssuedAt()
      .setExpirationTime("1h")
      .sign(privateKey);
    // Another installation on this host has since begun an attempt too.
    const own = started.headers.getSetCookie().at(-1).split(";")[0];
    const back = await site.caller().fetch(`/oidc/callback?code=c&state=${state}`, {
      headers: { cookie: `${own}; doorplate.oidc=another` },
      redirect: "manual",
    });
    return new URL(back.headers.get("location")).searchParams.get("oidcError");
  }

  /** As a release that checked nothing would have. */
  const link = async (id, oidcIssuer) => {
    await site.person(id);
    const data = { oidcIssuer, oidcSubject: id };
    await site.core.journal.write(({ db }) => db.person.update({ where: { id }, data }));
  };
  const people = async () =>
    (await site.operate("people.list", {})).people.map((one) => one.userId);
  return { site, signIn, link, people };
}

test("of Entra's organizations, only the listed tenants sign in, linked already or not", async () => {
  const { signIn, link, people } = await openTrusting(
    `${ENTRA}/organizations/v2.0`,
    `${ENTRA}/{tenantid}/v2.0`,
    { DOORPLATE_OIDC_TENANTS: ours.toUpperCase() },
  );
  const from = (tid) => ({ tid, iss: `${ENTRA}/${tid}/v2.0` });
  await link("old@other.test", from(theirs).iss);

  expect(await signIn("wei@office.test", from(ours))).toBeNull();
  expect(await signIn("new@other.test", from(theirs))).toBe("oidc_outsider");
  expect(await signIn("old@other.test", from(theirs))).toBe("oidc_outsider");
  expect(await signIn("new@other.test", { ...from(theirs), tid: ours })).toBe("oidc_failed");
  expect(await people()).toEqual(["old@other.test", "wei@office.test"]);
});

test("of Google's accounts, only those whose hd is listed sign in, whatever their address", async () => {
  const { signIn, link } = await openTrusting(GOOGLE, GOOGLE, {
    DOORPLATE_OIDC_DOMAINS: "Office.test, branch.test",
  });
  await link("old@other.test", GOOGLE);

  expect(await signIn("wei@office.test", { hd: "office.test" })).toBeNull();
  expect(await signIn("na@branch.test", { hd: "branch.test" })).toBeNull();
  expect(await signIn("private@office.test", {})).toBe("oidc_outsider");
  expect(await signIn("old@other.test", { hd: "other.test" })).toBe("oidc_outsider");
});

test("with Google and no domain, the people who are here sign in and nobody is added", async () => {
  const { site, signIn, link } = await openTrusting(GOOGLE, GOOGLE, {});
  await link("wei@office.test", GOOGLE);
  await site.operate("people.import", { csv: "username\nna@office.test", passwords: "none" });

  expect(await signIn("wei@office.test", {})).toBeNull();
  expect(await signIn("na@office.test", {})).toBeNull();
  expect(await signIn("anyone@other.test", { hd: "other.test" })).toBe("oidc_unknown");
  expect(JSON.stringify(site.logs)).toContain("DOORPLATE_OIDC_DOMAINS");
});
