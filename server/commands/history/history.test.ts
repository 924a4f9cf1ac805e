import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { must } from "../../../e2e/support/caller.ts";
import { openOffice } from "../../../e2e/support/office.ts";
import { DAY } from "../../time.ts";

test("a document's timeline tells its story, newest first", async () => {
  const { alice, bob, id, edit } = await openOffice();
  await edit(bob, "two");
  await must(alice.call("documents.rename", { id, name: "final.txt" }));
  const { events } = await must(bob.call("documents.timeline", { id }));
  expect(events.map(({ type, userId }) => `${userId} ${type}`)).toEqual([
    "alice renamed",
    "bob released",
    "bob committed",
    "bob acquired",
    "alice committed",
    "alice created",
  ]);
  expect(events[0]).toMatchObject({ name: "final.txt", formerName: "contract.txt" });
});

test("the audit covers documents, apps and accounts, with filters, for admins alone", async () => {
  const { site, alice, bob, admin, id, take } = await openOffice();
  const app = await site.app("crm");
  await must(take(bob));
  site.skipTime(DAY);
  const { lock } = await must(app.call("locks.acquire", { fileId: "f" }));
  await must(
    admin.call("locks.break", { app: "crm", fileId: "f", fence: lock.fence, reason: "stuck" }),
  );
  const types = async (filter) =>
    (await must(admin.call("audit.list", filter))).events.map((event) => event.type);

  expect(await types({ userId: "bob" })).toEqual(["acquired", "person_added"]);
  expect(await types({ userId: "root" })).toEqual(["broken", "person_added"]);
  expect(await types({ app: "crm" })).toEqual(["broken", "acquired"]);
  expect(await types({ from: lock.acquiredAt })).toEqual(["broken", "acquired"]);
  expect(await types({ fileId: id, type: "acquired", to: lock.acquiredAt })).toEqual(["acquired"]);
  for (const caller of [alice, app]) {
    expect([
      (await caller.call("audit.list")).code,
      (await caller.fetch("/audit.csv")).status,
    ]).toEqual(["forbidden", 403]);
  }
});

test("the export is whole, is marked as UTF-8, and keeps users' text as text", async () => {
  const { site, admin } = await openOffice();
  const socket = await (await site.app("crm")).socket();
  const notes = [
    '=HYPERLINK("x")',
    "+1",
    "-1",
    "@A1",
    "＝1+1",
    "00123",
    "110101199003071234",
    "1-2",
    '合同,"终稿"\n第二行',
  ];
  for (const [i, note] of notes.entries())
    await must(socket.call("locks.acquire", { fileId: `f${i}`, userName: "张伟", note }));
  await Promise.all(
    Array.from({ length: 1100 }, () => must(socket.call("locks.announce", { fileId: "many" }))),
  );

  const response = await admin.fetch("/audit.csv?app=crm&timeZone=Asia/Shanghai");
  const bytes = Buffer.from(await response.arrayBuffer());
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const rows = parse(bytes, { bom: true, columns: true }).reverse();
  expect(rows).toHaveLength(1100 + notes.length);
  expect(rows.slice(0, notes.length).map((row) => row.Reason)).toEqual([
    `'=HYPERLINK("x")`,
    "'+1",
    "'-1",
    "'@A1",
    "'＝1+1",
    "00123\t",
    "110101199003071234\t",
    "1-2\t",
    '合同,"终稿"\n第二行',
  ]);
  const [{ at }] = (await must(admin.call("audit.list", { fileId: "f0" }))).events;
  const inShanghai = new Date(Date.parse(at) + 8 * 3_600_000)
    .toISOString()
    .slice(0, 19)
    .replace("T", " ");
  expect(rows[0]).toMatchObject({ Name: "张伟", "Time (Asia/Shanghai)": inShanghai });
  expect((await admin.fetch("/audit.csv?timeZone=Mars")).status).toBe(400);
});

test("the export tells a turn from a check-out", async () => {
  const { alice, bob, admin, id, take } = await openOffice();
  const { token } = await must(take(alice, { kind: "checkout" }));
  await must(bob.call("locks.ask", { fileId: id }));
  await must(alice.call("locks.release", { fileId: id, token }));

  const csv = await (await admin.fetch("/audit.csv?type=acquired")).text();
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { "User ID": "bob", Kind: "turn" },
    { "User ID": "alice", Kind: "checkout" },
  ]);
});

const exportOf = async (admin, query = "") =>
  parse(await (await admin.fetch(`/audit.csv?${query}`)).text(), { bom: true, columns: true });

test("sharing, steps and a hand-over are logged with what they changed", async () => {
  const { alice, admin, id } = await openOffice();
  await must(alice.call("documents.share", { id, access: { read: ["bob"], edit: [] } }));
  await must(alice.call("steps.set", { id, steps: [{ name: "审核", handlers: ["alice"] }] }));
  await must(admin.call("people.replace", { userId: "alice", successorId: "carol" }));

  const { events } = await must(admin.call("audit.list", { fileId: id }));
  expect(events.flatMap((event) => event.changes ?? [])).toEqual([
    { field: "steps.0.handlers", before: ["alice"], after: ["carol"] },
    { field: "owner", before: "alice", after: "carol" },
    { field: "steps", before: [], after: ["审核"] },
    { field: "steps.0.handlers", before: [], after: ["alice"] },
    { field: "read", before: "everyone", after: ["bob"] },
    { field: "edit", before: "everyone", after: [] },
  ]);
  expect((await exportOf(admin, `fileId=${id}`)).map((row) => row.Changes).filter(Boolean)).toEqual(
    [
      "Handlers of step 1: Alice Chen (alice) → Carol Wu (carol)",
      "Owner: Alice Chen (alice) → Carol Wu (carol)",
      "Steps: (none) → 审核\nHandlers of step 1: (none) → Alice Chen (alice)",
      "May read: everyone → Bob Li (bob)\nMay edit: everyone → (none)",
    ],
  );
});

test("an erased document is named in all its events", async () => {
  const { alice, bob, admin, id, edit, download } = await openOffice();
  await download(bob);
  await edit(bob, "two");
  await must(alice.call("documents.rename", { id, name: "final.txt" }));
  await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.purge", { id }));

  const { events } = await must(admin.call("audit.list", { fileId: id }));
  expect(new Set(events.map((event) => `${event.documentName} ${event.gone}`))).toEqual(
    new Set(["final.txt true"]),
  );
  expect(await exportOf(admin, "type=acquired")).toMatchObject([{ Document: "final.txt" }]);
  expect(await exportOf(admin, "type=downloaded&language=en")).toMatchObject([
    { Event: "Downloaded", Document: "final.txt", "User ID": "bob", Version: "1" },
  ]);
});

test("an app's user is kept apart from a person of the same id", async () => {
  const { site, admin, take } = await openOffice();
  const crm = await site.app("crm");
  await must(take(admin));
  const { lock } = await must(crm.call("locks.acquire", { fileId: "theirs", userId: "root" }));
  await must(crm.call("locks.acquire", { fileId: "other", userId: "e1" }));
  const hold = await must(crm.call("locks.acquire", { fileId: "stuck" }));
  const stuck = { app: "crm", fileId: "stuck", fence: hold.lock.fence, reason: "stuck" };
  await must(admin.call("locks.break", stuck));
  const found = async (filter) =>
    (await must(admin.call("audit.list", filter))).events.map(
      ({ app, type }) => `${app ?? "-"} ${type}`,
    );

  expect(await found({ userId: "root" })).toEqual(["crm broken", "- acquired", "- person_added"]);
  expect(await found({ userId: "doorplate:root", app: "crm" })).toEqual(["crm broken"]);
  expect(await found({ userId: "e1" })).toEqual(["crm acquired"]);
  expect(await exportOf(admin, "userId=root&app=crm")).toMatchObject([
    { Revision: `${lock.fence}\t`, "User of": "crm" },
  ]);
  expect((await exportOf(admin, "userId=root&type=acquired"))[0]["User of"]).toBe("");
});

test("the export speaks the language that it is given, and is as released with none", async () => {
  const { alice, bob, admin, id, take } = await openOffice();
  const { lock } = await must(take(bob));
  await must(admin.call("locks.break", { fileId: id, fence: lock.fence, reason: "stuck" }));
  await must(take(bob, { kind: "checkout" }));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  const because = "Access to the document was changed.";

  const plain = await exportOf(admin, "type=broken");
  expect(Object.keys(plain[0]).join()).toBe(
    "Revision,Time (UTC),Event,App,Document,File ID,User ID,Name,Actor ID,Actor,Kind,Version,Step,Reason,Changes,User of,For,Given to",
  );
  expect(plain).toMatchObject([{ Event: "broken", Reason: because }, { Event: "broken" }]);
  expect(await exportOf(admin, "type=broken&language=en")).toMatchObject([
    { Event: "Lock ended", Reason: because },
    { Event: "Force-unlocked", Reason: "stuck" },
  ]);
  expect(await exportOf(admin, "type=broken&language=zh-Hans")).toMatchObject([
    { 事件: "锁定终止", 原因: "文件的共享设置已更改。" },
    { 事件: "强制解锁", 原因: "stuck" },
  ]);
  expect(await exportOf(admin, "type=acquired&language=zh-Hant")).toMatchObject([
    { 事件: "簽出", 類型: "簽出" },
    { 事件: "鎖定", 類型: "線上編輯" },
  ]);
  expect(await (await admin.fetch("/audit.csv?language=fr")).json()).toMatchObject({
    field: "language",
  });
});

test("changes to accounts are put into words, and one that has none keeps its name", async () => {
  const { site, admin } = await openOffice();
  for (const [command, body] of [
    ["people.update", { userId: "bob", admin: true, phone: "8123" }],
    ["people.update", { userId: "bob", disabled: true }],
    ["people.update", { userId: "bob", disabled: false }],
    ["policy.update", { maxCheckoutMs: 1.5 * DAY, defaultAccess: "private" }],
  ])
    await must(admin.call(command, body));
  const changes = [{ field: "constructor", before: [], after: ["a", "b"] }];
  await site.core.journal.write(async (write) =>
    write.log({ space: "@accounts", fileId: "x" }, "toString", admin, { detail: { changes } }),
  );

  const rows = await exportOf(admin, "userId=root&language=en");
  expect(rows.filter((row) => !/^Key|added/.test(row.Event))).toMatchObject([
    { Event: "toString", Changes: "constructor: (none) → a, b" },
    {
      Changes: expect.stringMatching(
        /^Longest check-out: \d+ days → 36 hours\nAccess to a new file: Everyone may edit → Only named people$/,
      ),
      Reason: "",
    },
    { Changes: "Re-enabled" },
    { Changes: "Disabled" },
    { Changes: "Phone: (none) → 8123\nMade an admin" },
  ]);
});
