import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { onPostgresql } from "../../../e2e/support/vitest.ts";

/** A browser of this person's, which calls with its cookie. */
async function signIn(site, { userId: username, password }) {
  const body = JSON.stringify({ username, password });
  const response = await site.caller().fetch("/sign-in", { method: "POST", body });
  const headers = { cookie: response.headers.get("set-cookie").split(";")[0] };
  return {
    call: (name, more?) => site.caller().call(name, more, { headers }),
    async signOut() {
      const node = onPostgresql ? await site.addNode() : site;
      const reply = await site.caller().at(node).fetch("/sign-out", { method: "POST", headers });
      expect(reply.status).toBe(200);
    },
  };
}

test.each([
  ["signing out", ({ browser }) => browser.signOut()],
  [
    "a new password from an admin",
    ({ admin }) => must(admin.call("people.update", { userId: "bob", password: "a new one" })),
  ],
  [
    "a change of password elsewhere",
    ({ bob }) =>
      must(bob.call("password.change", { password: bob.password, newPassword: "a new one" })),
  ],
  [
    "unlinking",
    async ({ site, admin }) => {
      const link = { where: { id: "bob" }, data: { oidcIssuer: "company", oidcSubject: "1" } };
      await site.core.journal.write(({ db }) => db.person.update(link));
      await must(admin.call("people.update", { userId: "bob", oidcLinked: false }));
    },
  ],
])("%s releases the edit lock of that sign-in, to the next in line", async (_, end) => {
  const office = await openOffice();
  const { site, bob, carol, id, take, state } = office;
  const browser = await signIn(site, bob);
  const { token } = await must(take(browser));
  await must(carol.call("locks.ask", { fileId: id }));

  await end({ ...office, browser });

  expect((await state()).lock).toMatchObject({ userId: "carol", turn: true });
  expect(await bob.save(id, "late", { token, baseVersion: 1 })).toMatchObject({
    code: "lock_lost",
    reason: "released",
    draftId: expect.any(String),
  });
});

test("signing out leaves check-outs, asks, and the locks of other sign-ins, keys and programs", async () => {
  const { site, alice, bob, admin, id, take, state } = await openOffice();
  const [here, elsewhere] = [await signIn(site, bob), await signIn(site, bob)];
  const hold = async (who, name, more?) => {
    const { id: fileId } = await must(bob.upload(name, "text"));
    return { fileId, ...(await must(who.call("locks.acquire", { fileId, ...more }))) };
  };
  await hold(here, "checked out.txt", { kind: "checkout" });
  const { fileId } = await hold(here, "being edited.txt", { kind: "checkout" });
  const { token } = await must(here.call("locks.acquire", { fileId }));
  await hold(elsewhere, "elsewhere.txt");
  await hold(bob, "by key.txt");
  const inWord = await must(bob.upload("in word.txt", "text"));
  const { url } = await must(here.call("documents.link", { id: inWord.id }));
  const body = `<lockinfo xmlns="DAV:"><lockscope><exclusive/></lockscope><locktype><write/></locktype></lockinfo>`;
  expect((await fetch(url, { method: "LOCK", body })).status).toBe(200);
  await must(take(alice));
  await must(here.call("locks.ask", { fileId: id }));
  const waiting = take(here, { waitMs: 50_000 });
  await expect.poll(() => site.core.journal.database.read.waiter.count()).toBe(2);
  const fences = async () => (await must(admin.call("locks.list"))).locks.map(({ fence }) => fence);
  const before = await fences();

  await here.signOut();

  expect([await fences(), before.length]).toEqual([before, 6]);
  expect((await waiting).code).toBe("unauthenticated");
  expect((await state()).waiting).toMatchObject([{ userId: "bob" }]);
  expect((await bob.call("locks.heartbeat", { fileId, token })).reason).toBe("released");
});

test("changing your password keeps the lock of the sign-in that changed it", async () => {
  const { site, bob, take, state } = await openOffice();
  const browser = await signIn(site, bob);
  await must(take(browser));

  await must(browser.call("password.change", { password: bob.password, newPassword: "a new one" }));

  expect((await state()).lock.userId).toBe("bob");
});

test("an admin's sign-out releases what they were editing in an app", async () => {
  const { site, admin } = await openOffice();
  const app = await site.app("crm");
  const browser = await signIn(site, admin);
  await must(browser.call("locks.acquire", { app: "crm", fileId: "f" }));

  await browser.signOut();

  expect((await app.call("locks.list")).locks).toEqual([]);
});
