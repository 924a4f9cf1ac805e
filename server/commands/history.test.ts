import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY } from "../time.ts";

test("a document's timeline tells its story, newest first", async () => {
  const { alice, bob, id, edit } = await openOffice();
  await edit(bob, "two");
  await alice.call("documents.rename", { id, name: "final.txt" });
  const { events } = await bob.call("documents.timeline", { id });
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
  await take(bob);
  site.skipTime(DAY);
  const { lock } = await app.call("locks.acquire", { fileId: "f" });
  await admin.call("locks.break", { app: "crm", fileId: "f", fence: lock.fence, reason: "stuck" });
  const types = async (filter) =>
    (await admin.call("audit.list", filter)).events.map((event) => event.type);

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
    await socket.call("locks.acquire", { fileId: `f${i}`, userName: "张伟", note });
  await Promise.all(
    Array.from({ length: 1100 }, () => socket.call("locks.announce", { fileId: "many" })),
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
  const [{ at }] = (await admin.call("audit.list", { fileId: "f0" })).events;
  const inShanghai = new Date(Date.parse(at) + 8 * 3_600_000)
    .toISOString()
    .slice(0, 19)
    .replace("T", " ");
  expect(rows[0]).toMatchObject({ Name: "张伟", "Time (Asia/Shanghai)": inShanghai });
  expect((await admin.fetch("/audit.csv?timeZone=Mars")).status).toBe(400);
});

test("the export tells a turn from a check-out", async () => {
  const { alice, bob, admin, id, take } = await openOffice();
  const { token } = await take(alice, { kind: "checkout" });
  await bob.call("locks.ask", { fileId: id });
  await alice.call("locks.release", { fileId: id, token });

  const csv = await (await admin.fetch("/audit.csv?type=acquired")).text();
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { "User ID": "bob", Kind: "turn" },
    { "User ID": "alice", Kind: "checkout" },
  ]);
});
