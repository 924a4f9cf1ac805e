import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { limits } from "../../../client/protocol/limits.ts";
import { must, replyOf } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";

const requestId = "r";

const receiptsOf = async (site) =>
  (await site.core.journal.database.read.receipt.findMany()).map(({ answer }) => answer).join();

const signIn = async (site, body) =>
  replyOf(await site.caller().fetch("/sign-in", { method: "POST", body: JSON.stringify(body) }));

test.each([
  ["keys.create", { label: "backup" }, {}, 2],
  ["apps.add", { name: "crm" }, { app: "crm" }, 1],
])("a repeated %s gives the same key a new secret", async (command, body, holder, count) => {
  const { site, admin } = await openOffice();
  const send = () => admin.call(command, { ...body, requestId });
  const works = async ({ key }) => (await site.caller(key).call("locks.list")).ok;
  const first = await must(send());
  await must(admin.call("people.update", { userId: "bob", phone: "1" }));
  expect(await works(first)).toBe(true);

  const again = await must(send());

  expect(again.id).toBe(first.id);
  expect([await works(first), await works(again)]).toEqual([false, true]);
  expect((await admin.call("keys.list", holder)).keys).toHaveLength(count);
  expect(await receiptsOf(site)).not.toContain("dpk_");

  await must(admin.call("keys.revoke", { id: first.id }));
  expect([(await send()).code, await works(again)]).toEqual(["not_found", false]);
});

test("someone who is no longer an admin gets no app's key by repeating", async () => {
  const { site, admin } = await openOffice();
  await site.app("crm");
  const send = () => admin.call("keys.create", { app: "crm", requestId });
  await must(send());
  await site.operate("people.update", { userId: "root", admin: false });

  expect((await send()).code).toBe("forbidden");
});

test("a repeated webhook is added once, and no receipt holds its secret or its address", async () => {
  const { site, admin } = await openOffice();
  const hook = { url: `${site.url}/hook?token=hush`, topics: ["app_locks"], requestId };
  const first = await must(admin.call("webhooks.add", hook));
  await must(admin.call("webhooks.update", { id: first.id, paused: true, requestId }));

  expect(await admin.call("webhooks.add", hook)).toMatchObject({
    id: first.id,
    secret: first.secret,
  });
  expect((await admin.call("webhooks.list")).webhooks).toHaveLength(1);
  expect(await receiptsOf(site)).not.toMatch(/whsec_|hush/);
});

test("a repeated import gives fresh first passwords to those who still need one", async () => {
  const { site, admin } = await openOffice();
  const csv = "username\nalice\nwaits\nchose\nreset\nleft";
  const load = () => must(admin.call("people.import", { csv, requestId }));
  const listed = ({ passwordsCsv }) =>
    Object.fromEntries(parse(passwordsCsv, { bom: true, from: 2 }).map((row) => [row[0], row[4]]));
  const first = await load();
  const lost = listed(first);
  await must(signIn(site, { username: "chose", password: lost.chose, newPassword: "my very own" }));
  await must(admin.call("people.update", { userId: "reset", password: "told by phone" }));
  await must(admin.call("people.update", { userId: "left", disabled: true }));

  const again = await load();

  expect(again).toEqual({ ...first, passwordsCsv: expect.any(String) });
  const fresh = listed(again);
  expect(Object.keys(fresh)).toEqual(["waits"]);
  const causes = [
    ["waits", lost.waits],
    ["waits", fresh.waits],
    ["chose", "my very own"],
    ["reset", "told by phone"],
  ].map(async ([username, password]) => (await signIn(site, { username, password })).cause);
  expect(await Promise.all(causes)).toEqual([
    "wrong_password",
    "must_change_password",
    undefined,
    "must_change_password",
  ]);
  const receipts = await receiptsOf(site);
  for (const password of [lost.waits, fresh.waits]) expect(receipts).not.toContain(password);
});

test("a repeated change of password is answered as done, and is no wrong guess", async () => {
  const { alice } = await openOffice();
  const change = { password: alice.password, newPassword: "a new one" };

  for (let n = 0; n < limits.guessesPerNameAndAddress + 2; n++) {
    await must(alice.call("password.change", { ...change, requestId }));
  }

  const another = await alice.call("password.change", { ...change, requestId: "another" });
  expect(another.cause).toBe("wrong_password");
});

test("an admin's repeats are answered as done, even once the role is gone", async () => {
  const { site, admin, bob } = await openOffice();
  const password = "from the admin";
  const sendAll = async () => [
    await must(admin.call("people.add", { username: "dan", password, requestId })),
    await must(admin.call("people.update", { userId: "carol", password, requestId })),
    await must(admin.call("keys.revoke", { id: bob.keyId, requestId })),
  ];
  const first = await sendAll();
  await site.operate("people.update", { userId: "root", admin: false });

  expect(await sendAll()).toEqual(first);
  expect((await admin.call("people.add", { username: "eve", password })).code).toBe("forbidden");
});
