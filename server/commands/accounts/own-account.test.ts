import { expect, test } from "vitest";
import { must, replyOf } from "../../../e2e/support/caller.ts";
import { openSite } from "../../../e2e/support/vitest.ts";

/** The reply, with the means to call as that sign-in. */
async function signIn(site, body) {
  const response = await site
    .caller()
    .fetch("/sign-in", { method: "POST", body: JSON.stringify(body) });
  const cookie = response.headers.get("set-cookie")?.split(";")[0];
  const call = (name, more?) => site.caller().call(name, more, { headers: { cookie } });
  return { ...(await replyOf(response)), cookie, call };
}

test("a password that an admin gives opens nothing until it is replaced", async () => {
  const site = await openSite();
  const admin = await site.person("root", { admin: true });
  const first = { username: "alice", password: "from the admin" };
  const own = { username: "alice", password: "her very own" };
  const mustChange = { cause: "must_change_password", cookie: undefined };
  await must(admin.call("people.add", first));
  expect(await signIn(site, first)).toMatchObject(mustChange);
  for (const [more, refusal] of [
    [{ newPassword: first.password }, { cause: "same_password" }],
    [{ newPassword: "" }, { field: "newPassword" }],
    [{ password: "a guess", newPassword: own.password }, { cause: "wrong_password" }],
  ]) {
    expect(await signIn(site, { ...first, ...more })).toMatchObject(refusal);
  }
  expect((await signIn(site, { ...first, newPassword: own.password })).ok).toBe(true);
  expect((await signIn(site, first)).cause).toBe("wrong_password");
  expect((await signIn(site, own)).ok).toBe(true);

  await must(admin.call("people.update", { userId: "alice", password: first.password }));
  expect(await signIn(site, first)).toMatchObject(mustChange);
  // An admin who sets their own has chosen it.
  await must(admin.call("people.update", { userId: "root", password: own.password }));
  expect((await signIn(site, { ...own, username: "root" })).ok).toBe(true);
});

test("changing your password takes the old one, and ends your other sign-ins", async () => {
  const site = await openSite();
  const alice = await site.person("alice");
  const old = { username: "alice", password: alice.password };
  const [here, elsewhere] = [await signIn(site, old), await signIn(site, old)];
  const change = (password) => here.call("password.change", { password, newPassword: "a new one" });
  expect(await change("a guess")).toMatchObject({ code: "invalid", cause: "wrong_password" });
  expect((await change(alice.password)).ok).toBe(true);

  const sessions = await Promise.all([here, alice, elsewhere].map((it) => it.call("session.get")));
  expect(sessions.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect((await signIn(site, old)).cause).toBe("wrong_password");
  expect((await signIn(site, { ...old, password: "a new one" })).ok).toBe(true);
});

test("a person sets their language, and nothing else about themselves", async () => {
  const alice = await (await openSite()).person("alice");
  const after = async (body) => {
    await must(alice.call("account.update", body));
    return alice.call("session.get");
  };
  expect(await after({ language: "zh-Hant", admin: true })).toMatchObject({
    language: "zh-Hant",
    person: { admin: false },
  });
  expect((await after({})).language).toBe("zh-Hant");
  expect((await after({ language: null })).language).toBe(null);
});
