import { hash } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must, refused } from "../../e2e/support/caller.ts";
import { basic, connect } from "../../e2e/support/drive.ts";
import { openShare } from "../../e2e/support/share.ts";
import { DAY, MINUTE } from "../time.ts";

const X = "合同.docx";
const propfind = (url, headers = {}) =>
  fetch(url, { method: "PROPFIND", headers: { depth: "0", ...headers } });
const binOf = async (person) =>
  (await must(person.call("documents.list", { view: "bin" }))).documents.map(({ name }) => name);

async function digestFor({ url, password }, username) {
  const nonce = /nonce="([^"]+)"/.exec((await propfind(url)).headers.get("www-authenticate"))[1];
  const md5 = (...parts) => hash("md5", parts.join(":"));
  const uri = new URL(url).pathname;
  const response = md5(
    md5(username, "Doorplate", password),
    nonce,
    "00000001",
    "c",
    "auth",
    md5("PROPFIND", uri),
  );
  return `Digest username="${username}", nonce="${nonce}", uri="${uri}", qop=auth, nc=00000001, cnonce="c", response="${response}"`;
}

test("a credential opens the drive by Basic or Digest, and nothing else, until it ends", async () => {
  const { site, bob, admin, carol } = await openShare();
  const pc = await connect(bob);
  const statusWith = async (authorization) => (await propfind(pc.url, { authorization })).status;
  const digest = await digestFor(pc, `PC\\${pc.username}`);
  const right = basic(pc.username, pc.password);
  expect([await statusWith(digest), await statusWith(digest), await statusWith(right)]).toEqual([
    207, 401, 207,
  ]);
  expect([
    await statusWith(`Bearer ${bob.key}`),
    await statusWith(basic("bob", bob.password)),
  ]).toEqual([401, 401]);
  await refused("unauthenticated", site.caller(pc.password).call("documents.list"));
  expect((await propfind(site.url)).status).toBe(207);

  const { drives } = await must(admin.call("drives.list", { everyone: true, search: "bob" }));
  expect(drives).toMatchObject([{ id: pc.id, userName: "Bob Li", lastAddress: "127.0.0.1" }]);
  await must(admin.call("people.update", { userId: "bob", disabled: true }));
  await must(admin.call("people.update", { userId: "bob", disabled: false }));
  expect(await statusWith(right)).toBe(401);

  const hers = await connect(carol);
  const guess = () => statusWith(basic(hers.username, "wrong"));
  for (let i = 0; i < limits.guessesPerNameAndAddress; i++) expect(await guess()).toBe(401);
  expect(await guess()).toBe(429);
});

test("a secret address serves the first computer that uses it, and is never stored", async () => {
  const { site, bob, admin } = await openShare({
    DOORPLATE_TRUST_PROXY: "loopback",
    DOORPLATE_LOG_LEVEL: "debug",
  });
  const { secretUrl, password } = await must(bob.call("drives.add", { label: "PC", secret: true }));
  const from = async (address, url = secretUrl) =>
    (await propfind(url, { "x-forwarded-for": address })).status;
  expect([await from("10.0.0.1"), await from("10.0.0.2"), await from("10.0.0.1")]).toEqual([
    207, 403, 207,
  ]);
  const wrong = secretUrl.replace(/.\/$/, "z/");
  for (let i = 0; i < limits.guessesPerNameAndAddress; i++)
    expect(await from("10.0.0.1", wrong)).toBe(404);
  expect([await from("10.0.0.1", wrong), await from("10.0.0.1")]).toEqual([429, 207]);
  const rows = await site.core.journal.database.read.drive.findMany({
    select: { seed: true, secret: true },
  });
  const kept = JSON.stringify([site.logs, rows, await must(admin.call("audit.list"))]);
  for (const secret of [password, /\.(\w+)\/$/.exec(secretUrl)[1]])
    expect(kept).not.toContain(secret);
});

test("a lock is the document's, and a save over it or over a newer version is a draft", async () => {
  const { bob, carol, alice, scene, wait } = await openShare();
  const { id, pc, folder, state, drafts, saveAs } = await scene();
  const hers = await connect(carol, folder);
  await must(hers.lock(X));
  expect((await state()).lock).toMatchObject({
    kind: "edit",
    userName: "Carol Wu",
    via: "Office PC",
  });
  expect([
    await pc.read(X),
    await pc.lock(X),
    await pc.delete(X),
    await pc.put(X, "over her lock"),
  ]).toEqual(["one", 423, 423, 423]);
  expect([await hers.put(X, "two"), await hers.refresh(X), await hers.unlock(X)]).toEqual([
    204, 200, 204,
  ]);
  expect([await pc.put(X, "stale"), await pc.put(X, "stale"), await pc.delete(X)]).toEqual([
    412, 412, 403,
  ]);
  expect((await drafts()).sort()).toEqual(["over her lock", "stale"]);
  expect((await must(bob.call("inbox.list"))).events.map(({ type }) => type)).toEqual([
    "save_kept",
    "save_kept",
  ]);

  // A device that never read it replaces it, also under its person's check-out.
  await must(bob.call("locks.acquire", { fileId: id, kind: "checkout" }));
  expect(await (await connect(bob, folder)).put(X, "three")).toBe(204);
  expect([await pc.lock(X), await pc.read(X), await pc.put(X, "four"), await pc.unlock(X)]).toEqual(
    [200, "three", 204, 204],
  );
  expect(await saveAs(alice, "five")).toMatchObject({ code: "locked" });
  await wait(MINUTE);
  expect(await state()).toMatchObject({ version: 4, lock: { kind: "checkout" } });
});

test("a save that is too large, cut off or sent twice harms nothing", async () => {
  const { bob, scene, wait } = await openShare({ DOORPLATE_MAX_UPLOAD: "1KB" });
  const { pc, folder, state, names } = await scene();
  expect([await pc.put(X, "two"), await pc.put(X, "two")]).toEqual([204, 204]);
  expect([await pc.put(X, "x".repeat(2000)), await pc.delete(X)]).toEqual([413, 403]);
  const mac = await connect(bob, folder);
  await must(mac.delete(X));
  expect(await mac.status("PUT", X, { "x-expected-entity-length": "9" }, "half")).toBe(400);
  await wait(DAY);
  expect([await names(), (await state()).version, await pc.delete(X)]).toEqual([[X], 2, 204]);
});

test("a program's lock outlasts a restart that its refresh may have met", async () => {
  const { site, scene } = await openShare();
  const { pc, state } = await scene();
  await must(pc.lock(X));
  await site.restart(() => site.skipTime(30 * MINUTE));
  expect((await state()).lock).toMatchObject({ userId: "bob" });
  expect([await pc.put(X, "two"), await pc.unlock(X)]).toEqual([204, 204]);
});

test("an owner file pins the base against a preview, and a force-unlock lasts until a fresh read", async () => {
  const { alice, scene } = await openShare();
  const { pc, saveAs, forceUnlock } = await scene();
  await must(pc.get(X));
  await must(pc.put("~$合同.docx", "Bob"));
  await must(saveAs(alice, "two"));
  expect([await pc.read(X), await pc.put(X, "from one")]).toEqual(["two", 412]);
  await must(pc.delete("~$合同.docx"));
  await must(pc.lock(X));
  await forceUnlock();
  expect([
    await pc.refresh(X),
    await pc.lock(X),
    await pc.put(X, "forced"),
    await pc.unlock(X),
    await pc.put(X, "forced"),
  ]).toEqual([412, 423, 412, 409, 412]);
  expect([await pc.get(X), await pc.lock(X), await pc.put(X, "three")]).toEqual([200, 200, 204]);
});

test("new files and renames show at once, whatever they are called, and deletes go to the Bin", async () => {
  const { alice, scene, wait } = await openShare();
  const { pc, names, folderId } = await scene();
  for (const name of ["20261227", "预算.tmp"]) expect(await pc.put(name, "real")).toBe(201);
  await must(pc.move(X, "old.bak"));
  for (const step of [
    () => pc.put("新.txt"),
    () => pc.lock("新.txt"),
    () => pc.put("新.txt", "text"),
  ])
    await must(step());
  const { documents } = await must(alice.call("documents.list", { folderId, name: "新.txt" }));
  expect(documents).toMatchObject([{ version: 1, size: 4, lock: { userId: "bob" } }]);
  expect(await names()).toEqual(["20261227", "old.bak", "新.txt", "预算.tmp"]);
  expect([
    await pc.put("a?.txt", "x"),
    await pc.put("no/a.txt", "x"),
    await pc.mkcol(".Trashes"),
  ]).toEqual([400, 409, 403]);

  // Beside an open file these may be a program's own, until it closes and leaves them.
  await must(pc.put("12345678", "real too"));
  await must(pc.put("empty.txt"));
  await must(pc.unlock("新.txt"));
  await must(pc.delete("old.bak"));
  expect(await pc.get("old.bak")).toBe(404);
  await wait(2 * MINUTE);
  expect(await names()).toEqual(["12345678", "20261227", "empty.txt", "新.txt", "预算.tmp"]);
  expect(await binOf(alice)).toEqual(["old.bak"]);
});

test("a save is known by its steps, under names that give nothing away", async () => {
  const { alice, scene } = await openShare();
  for (const open of [true, false]) {
    const { id, pc, names, state } = await scene();
    await must(open ? pc.lock(X) : pc.get(X));
    for (const step of [
      () => pc.put("next", "two"),
      () => pc.move(X, "last"),
      () => pc.move("next", X),
      () => pc.delete("last"),
    ])
      await must(step());
    expect([await alice.read(id), await names(), (await state()).version]).toEqual(["two", [X], 2]);
  }
});

test("what is shared is a folder, in which someone who may only edit saves as any program does", async () => {
  const { site, alice, scene, wait } = await openShare();
  const { id } = await scene();
  const dave = await site.person("dave");
  const share = (edit) => must(alice.call("documents.share", { id, access: { read: [], edit } }));
  await share(["dave"]);
  expect(await (await connect(dave)).list()).toEqual(["Shared with me/", "contract.txt"]);
  const pc = await connect(dave, "Shared with me/");
  expect([
    await pc.list(),
    await pc.delete(X),
    await pc.put("new.txt", "x"),
    await pc.lock(X),
  ]).toEqual([[X], 403, 403, 200]);
  for (const step of [
    () => pc.put("~WRD0000.tmp", "two"),
    () => pc.move(X, "~WRL0001.tmp"),
    () => pc.move("~WRD0000.tmp", X),
    () => pc.lock(X),
  ])
    await must(step());
  expect(await alice.read(id)).toBe("two");
  await share([]);
  expect([await pc.get("~WRL0001.tmp"), await pc.put(X, "too late")]).toEqual([404, 404]);
  await wait(DAY);
  expect((await must(dave.call("drafts.list"))).drafts).toMatchObject([
    { documentId: id, size: 8 },
  ]);
  expect((await must(dave.call("inbox.list"))).events[0]).toMatchObject({ type: "save_kept" });
});

test("a namesake's name stays its own as others are renamed, erased or shared", async () => {
  const { alice, bob, carol, id } = await openShare();
  const closed = await must(carol.upload("contract.txt", "Carol's", { read: [], edit: [] }));
  const second = await must(alice.upload("contract.txt", "second"));
  const pc = await connect(bob);
  const [, tagged] = await pc.list();
  const both = async () => [await pc.read("contract.txt"), await pc.read(tagged)];
  expect(await both()).toEqual(["one", "second"]);
  await must(alice.call("documents.rename", { id, name: "other.txt" }));
  expect([await pc.get("contract.txt"), await pc.read(tagged)]).toEqual([404, "second"]);
  await must(pc.put("contract.txt", "third"));
  await must(
    carol.call("documents.share", { id: closed.id, access: { read: "everyone", edit: [] } }),
  );
  await must(alice.call("documents.rename", { id, name: "contract.txt" }));
  await must(alice.upload(tagged, "typed"));
  expect(await both()).toEqual(["third", "second"]);
  await must(pc.put(tagged, "saved"));
  expect([await alice.read(second.id), new Set(await pc.list()).size]).toEqual(["saved", 6]);
});

test("a save meant for a document that has lost its name is not put over the next one", async () => {
  const { alice, scene } = await openShare();
  const { id, pc, folderId } = await scene();
  await must(pc.get(X));
  await must(alice.call("documents.rename", { id, name: "旧.docx" }));
  const next = await must(alice.uploadTo(folderId, X, "another"));
  expect([await pc.put(X, "two"), await alice.read(next.id)]).toEqual([412, "another"]);
});

test("a document that has finished its route is not deleted through the drive", async () => {
  const { alice, admin, scene, wait } = await openShare();
  const { id, folder, names } = await scene();
  const steps = [{ name: "Sign", handlers: ["alice"] }];
  await must(admin.call("routes.set", { name: "Signing", steps }));
  const { workflow } = await must(alice.call("steps.set", { id, route: "Signing" }));
  await must(alice.call("steps.submit", { id, version: 1, position: workflow.position }));
  const pc = await connect(alice, folder);
  expect([await pc.delete(X), await pc.lock(X), await pc.put(X, "two")]).toEqual([403, 403, 403]);
  expect(await (await connect(admin)).delete(folder)).toBeGreaterThanOrEqual(400);
  await wait(DAY);
  expect(await names()).toEqual([X]);
});

test("revoking ends the lock, keeps unfinished work and cancels a waiting delete", async () => {
  const { site, bob, scene, wait } = await openShare();
  const { pc, state, drafts, names } = await scene();
  for (const step of [
    () => pc.put("b.txt", "b"),
    () => pc.delete("b.txt"),
    () => pc.lock(X),
    () => pc.put("~WRD0000.tmp", "two"),
  ])
    await must(step());
  await must(bob.call("drives.revoke", { id: pc.id }));
  await wait(0);
  expect([(await state()).lock, await drafts(), await names(), await pc.get(X)]).toEqual([
    null,
    ["two"],
    ["b.txt", X],
    401,
  ]);
  const { drive, sitting } = site.core.journal.database.read;
  expect([await drive.count(), await sitting.count({ where: { way: "drive" } })]).toEqual([0, 0]);
});

test("a folder is copied whole, lists are lean and finite, and scratch is bounded", async () => {
  const { bob, scene } = await openShare();
  const { pc, folder } = await scene();
  await must(pc.mkcol("内"));
  await must(pc.put("内/a.txt", "a"));
  const root = await connect(bob);
  expect([
    await root.copy(folder, "副本"),
    await root.read("副本/内/a.txt"),
    await root.copy(folder, `${folder}x`),
  ]).toEqual([201, "a", 403]);
  expect(await pc.status("PROPFIND", "", { depth: "infinity" })).toBe(403);
  const xml = await (await must(pc.send("PROPFIND", "", { depth: "1" }))).text();
  expect(xml.split("<D:response>").at(-1).length).toBeLessThan(500);

  const before = { ...limits };
  onTestFinished(() => void Object.assign(limits, before));
  Object.assign(limits, { scratchPerDrive: 2, drivesPerPerson: 2 });
  await refused("too_large", bob.call("drives.add", { label: "Third" }));
  const statuses = [];
  for (const name of ["._a", "~$a", "~$b", "~$c"]) statuses.push(await pc.put(name, "x"));
  expect(statuses).toEqual([201, 201, 201, 413]);
});
