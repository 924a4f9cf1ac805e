import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { DAY } from "../../time.ts";

/** `logged` runs an admin's command, and gives each event's type, subject and changes. */
async function openTrail() {
  const office = await openOffice();
  async function logged(command, body) {
    const { db, revision } = await office.site.core.journal.view();
    await must(office.admin.call(command, body));
    const where = { revision: { gt: revision } };
    const events = await db.event.findMany({ where, orderBy: { revision: "asc" } });
    return events.map(({ type, fileId, detail }) => {
      const { changes = [] } = JSON.parse(detail ?? "{}");
      const pairs = changes.map(({ field, before, after }) => [field, [before, after]]);
      return [type, fileId, Object.fromEntries(pairs)];
    });
  }
  return { ...office, logged };
}

test("a person's events say what changed, before and after", async () => {
  const { logged, bob } = await openTrail();
  const dan = { username: "dan", name: "Dan", admin: true, password: "long enough" };
  const update = (changes) => logged("people.update", { userId: "bob", ...changes });

  expect(await logged("people.add", dan)).toEqual([
    ["person_added", "dan", { name: [null, "Dan"], admin: [null, true] }],
  ]);
  expect(await update({ name: "Bob Li", admin: true, phone: "8012" })).toEqual([
    ["person_changed", "bob", { admin: [false, true], phone: [null, "8012"] }],
  ]);
  expect(await update({ disabled: true })).toEqual([
    ["person_disabled", "bob", { disabled: [false, true] }],
    ["key_revoked", "bob", { id: [bob.keyId, null], userId: ["bob", null] }],
  ]);
  expect(await update({ disabled: false })).toEqual([
    ["person_changed", "bob", { disabled: [true, false] }],
  ]);
  expect(await update({ password: "long enough" })).toEqual([["password_changed", "bob", {}]]);

  const csv = "username,full name,department\nbob,Bob Li,Legal\neve,Eve,Sales";
  expect(await logged("people.import", { csv, update: true })).toEqual([
    ["person_changed", "bob", { department: [null, "Legal"] }],
    ["person_added", "eve", { name: [null, "Eve"], department: [null, "Sales"] }],
  ]);
});

test("so do those of apps, keys and the policy, and a save that changes nothing is no event", async () => {
  const { logged } = await openTrail();
  const [oa, erp] = [["http://oa.test"], ["http://erp.test"]];
  const id = [null, expect.any(String)];

  expect(await logged("apps.add", { name: "crm", origins: oa })).toEqual([
    ["app_added", "crm", { origins: [null, oa] }],
    ["key_created", "crm", { id, app: [null, "crm"] }],
  ]);
  expect(await logged("apps.update", { name: "crm", origins: erp, requestsPerSecond: 5 })).toEqual([
    ["app_changed", "crm", { origins: [oa, erp], requestsPerSecond: [null, 5] }],
  ]);
  expect(await logged("keys.create", { label: "backup" })).toEqual([
    ["key_created", "root", { id, userId: [null, "root"], label: [null, "backup"] }],
  ]);
  const policy = { maxCheckoutMs: DAY, textEncoding: null, hiddenPrograms: [] };
  expect(await logged("policy.update", policy)).toEqual([
    [
      "policy_changed",
      "policy",
      { maxCheckoutMs: [30 * DAY, DAY], textEncoding: ["GB18030", null] },
    ],
  ]);

  expect(await logged("policy.update", policy)).toEqual([]);
  expect(await logged("apps.update", { name: "crm", origins: erp })).toEqual([]);
});

test("a webhook's events show of its address only the origin", async () => {
  const { site, logged } = await openTrail();
  const [shown, topics] = [`${site.url}/…`, ["app_locks"]];

  const added = await logged("webhooks.add", { url: `${site.url}/hook?token=one`, topics });
  const id = added[0][1];

  expect(added).toEqual([["webhook_added", id, { url: [null, shown], topics: [null, topics] }]]);
  expect(await logged("webhooks.update", { id, url: `${site.url}/two`, paused: true })).toEqual([
    ["webhook_changed", id, { url: [shown, shown], paused: [false, true] }],
  ]);
  expect(await logged("webhooks.remove", { id })).toEqual([
    ["webhook_removed", id, { url: [shown, null], topics: [topics, null], paused: [true, null] }],
  ]);
});
