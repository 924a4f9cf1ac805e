import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";

test("keys that a disabled person still has in an older database end when they are enabled", async () => {
  const { site, bob, admin } = await openOffice();
  const disable = { where: { id: "bob" }, data: { disabled: true } };
  await site.core.journal.write(({ db }) => db.person.update(disable));

  await must(admin.call("people.update", { userId: "bob", disabled: false }));

  expect((await bob.call("session.get")).code).toBe("unauthenticated");
});

test("an admin lists and revokes a person's keys, and nobody else does", async () => {
  const { site, alice, bob, admin } = await openOffice();
  await site.app("crm");
  const { id } = await must(bob.call("keys.create", { label: "backup" }));
  const ofBob = (who, more?) => who.call("keys.list", { userId: "bob", ...more });

  expect((await ofBob(admin)).keys).toMatchObject([{ id: bob.keyId }, { id, label: "backup" }]);
  expect(await ofBob(bob)).toEqual(await ofBob(admin));
  expect((await ofBob(alice)).code).toBe("forbidden");
  expect((await ofBob(admin, { app: "crm" })).field).toBe("userId");
  expect((await ofBob(admin, { userId: "nobody" })).code).toBe("not_found");

  await must(admin.call("keys.revoke", { id }));
  expect((await ofBob(admin)).keys).toMatchObject([{ id: bob.keyId }]);
});
