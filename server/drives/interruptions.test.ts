// What comes between two of a device's requests: a colleague, a step, a crash, a right that goes.
import { expect, test, vi } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { connect } from "../../e2e/support/drive.ts";
import { openShare } from "../../e2e/support/share.ts";
import { MINUTE } from "../time.ts";

const X = "合同.docx";

test("a save that a step stops neither renames the document nor deletes it", async () => {
  const { alice, scene, wait } = await openShare();
  const [wps, sed] = [await scene(), await scene()];
  for (const { id, pc } of [wps, sed]) {
    await must(pc.get(X));
    const steps = [{ name: "Sign", handlers: ["carol"], edits: false }];
    await must(alice.call("steps.set", { id, steps }));
  }
  await must(wps.pc.put("~tmp1234567.TMP", "two"));
  expect.soft(await wps.pc.move(X, "合同~1f2e3d.tmp")).toBe(403);
  expect([await sed.pc.delete(X), await sed.pc.lock(X)]).toEqual([204, 403]);
  await wait(2 * MINUTE);
  expect([await wps.names(), await wps.drafts(), await sed.names()]).toEqual([[X], ["two"], [X]]);
});

test("an owner file pins a file that the device has written and never read", async () => {
  const { alice, scene } = await openShare();
  for (const owner of ["~$.docx", `.~lock.${X}#`]) {
    const { pc, saveAs } = await scene();
    await must(pc.put(X, "two"));
    await must(pc.put(owner, "Bob"));
    await must(saveAs(alice, "three"));
    expect([await pc.read(X), await pc.put(X, "from two")]).toEqual(["three", 412]);
  }
});

test("the owner file of a program that died does not stop the saves of the next", async () => {
  const { alice, scene, wait } = await openShare();
  const { pc, saveAs } = await scene();
  async function open() {
    await must(pc.lock(X));
    await must(pc.get(X));
    await must(pc.put(`~$${X}`, "Bob"));
  }
  await open();
  await wait(600 * MINUTE);
  await must(saveAs(alice, "two"));
  await open();
  expect(await pc.put(X, "three")).toBe(204);
});

test("a new file that was kept back is the base of the device's next save", async () => {
  const { carol, scene, wait } = await openShare();
  const { pc, folder } = await scene();
  await must(pc.put("新.txt"));
  await wait(MINUTE);
  await must((await connect(carol, folder)).put("新.txt", "Carol's"));
  expect(await pc.put("新.txt", "Bob's")).toBe(412);
});

test("a device that was forced out starts afresh when it finds that its copy is current", async () => {
  const { scene } = await openShare();
  const { pc, forceUnlock } = await scene();
  const modified = (await must(pc.send("HEAD", X))).headers.get("last-modified");
  await must(pc.lock(X));
  await forceUnlock();
  const ask = (date) => pc.status("GET", X, { "if-modified-since": date });
  expect([await ask("Fri, 01 Jan 2100 00:00:00 GMT"), await pc.lock(X)]).toEqual([304, 423]);
  expect([await ask(modified), await pc.lock(X)]).toEqual([304, 200]);
});

test("a delete that waits is not copied with its folder, and yields to a save or a lock", async () => {
  const { alice, bob, scene, wait } = await openShare();
  const [copied, saved, locked] = [await scene(), await scene(), await scene()];
  await must(alice.uploadTo(saved.folderId, "b.docx", "b"));
  for (const { pc } of [saved, locked]) await must(pc.delete(X));
  const root = await connect(bob);
  await must(root.delete(copied.folder + X));
  await must(root.copy(copied.folder, "副本"));
  expect.soft(await root.list("副本/")).toEqual([]);
  await must(saved.saveAs(alice, "two"));
  expect.soft(await saved.pc.move("b.docx", X)).toBe(412);
  await must(root.lock(locked.folder + X));
  await wait(MINUTE / 2);
  expect([await saved.names(), await locked.names()]).toEqual([["b.docx", X], [X]]);
});

test("a version that was put aside is closed once its document is", async () => {
  const { alice, scene } = await openShare();
  const { id, pc } = await scene();
  await must(pc.get(X));
  await must(pc.move(X, "~WRL0001.tmp"));
  await must(pc.put(X, "two"));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  expect([
    await pc.copy("~WRL0001.tmp", "a.docx"),
    await pc.move("~WRL0001.tmp", "b.docx"),
  ]).toEqual([404, 404]);
});

test("a save to the new name while a rename waits is a version of the renamed document", async () => {
  const { alice, scene, wait } = await openShare();
  const NEW = "合同.bak";
  const temp = ["put", "~WRD0000.tmp", "two"];
  for (const steps of [
    [["put", NEW, "two"]],
    [temp, ["move", "~WRD0000.tmp", NEW]],
    [temp, ["copy", "~WRD0000.tmp", NEW], ["delete", "~WRD0000.tmp"]],
    [
      temp,
      ["move", NEW, "~WRL0001.tmp"],
      ["move", "~WRD0000.tmp", NEW],
      ["delete", "~WRL0001.tmp"],
    ],
  ]) {
    const { id, pc, names, state } = await scene();
    for (const [verb, ...args] of [["get", X], ["move", X, NEW], ...steps])
      await must(pc[verb](...args));
    await wait(2 * MINUTE);
    expect.soft([await names(), (await state()).version], String(steps)).toEqual([[NEW], 2]);
    expect.soft(await alice.read(id)).toBe("two");
  }

  // A colleague's save drops the rename, and both stay.
  const { id, pc, names, saveAs } = await scene();
  await must(pc.get(X));
  await must(pc.move(X, NEW));
  await must(saveAs(alice, "Alice's"));
  await must(pc.put(NEW, "two"));
  await wait(2 * MINUTE);
  expect([await names(), await alice.read(id), await pc.read(NEW)]).toEqual([
    [NEW, X],
    "Alice's",
    "two",
  ]);
  expect((await must(alice.call("documents.list", { view: "bin" }))).documents).toEqual([]);
});

test("a save is kept when its folder moves after a read that a full disk left unnoted", async () => {
  const { site, alice, bob, scene, wait, draftText } = await openShare();
  const { folder, folderId, names } = await scene();
  const pc = await connect(bob);
  const rename = (name) => must(alice.call("folders.rename", { id: folderId, name }));
  await must(pc.get(folder + X));
  await rename("New");
  const full = Object.assign(new Error("full"), { name: "SqliteError", code: "SQLITE_FULL" });
  const transact = vi.spyOn(site.core.journal.database, "transact").mockRejectedValue(full);
  expect(await pc.read(`New/${X}`)).toBe("one");
  transact.mockRestore();

  await must(pc.put("New/~WRD0001.tmp", "before the move"));
  await rename("Newer");
  expect([
    await pc.move("New/~WRD0001.tmp", `New/${X}`),
    await pc.put(`New/${X}`, "in place"),
    await pc.put("New/~WRD0002.tmp", "after the move"),
    await pc.put("New/other.docx", "no save"),
  ]).toEqual([404, 409, 409, 409]);
  await wait(2 * MINUTE);
  const { drafts } = await must(bob.call("drafts.list"));
  const texts = await Promise.all(drafts.map(({ id }) => draftText(bob, id)));
  expect.soft(texts.sort()).toEqual(["after the move", "before the move", "in place"]);
  expect(await names()).toEqual([X]);
});

test("a save whose folder has moved is no draft of a namesake elsewhere", async () => {
  const { alice, bob, scene, draftText } = await openShare();
  const [locked, other, empty] = [await scene(), await scene(), await scene("other.txt")];
  const pc = await connect(bob);
  const rename = ({ folderId: id }, name) => must(alice.call("folders.rename", { id, name }));
  await must(pc.put(empty.folder + X, "made here"));
  await must(pc.get(locked.folder + X));
  await must(pc.lock(locked.folder + X));
  await rename(empty, "Made");
  await rename(locked, "Locked");
  await must(pc.get(`Locked/${X}`));
  await must(pc.get(other.folder + X));

  expect(await pc.put(locked.folder + X, "under its lock")).toBeLessThan(300);
  expect(await pc.read(`Locked/${X}`)).toBe("under its lock");
  await must(pc.get(other.folder + X));
  expect(await pc.put(empty.folder + X, "with no lock")).toBe(409);

  expect(await other.drafts()).toEqual([]);
  const { drafts } = await must(bob.call("drafts.list"));
  expect(drafts).toMatchObject([{ name: X, baseVersion: 0 }]);
  expect(await draftText(bob, drafts[0].id)).toBe("with no lock");
});

test("a file is emptied though the device has read a namesake elsewhere", async () => {
  const { bob, scene, wait } = await openShare();
  const [emptied, read] = [await scene("log.txt"), await scene("log.txt")];
  const pc = await connect(bob, "", "curl/8");
  await must(bob.upload("log.txt", "at the top"));
  await must(pc.get("log.txt"));
  await must(pc.get(`${read.folder}log.txt`));
  await must(pc.put(`${emptied.folder}log.txt`));
  await wait(2 * MINUTE);
  expect(await emptied.pc.read("log.txt")).toBe("");
  expect(await emptied.drafts()).toEqual([]);
});

test("an empty save meant for a document that has lost its name leaves the next one whole", async () => {
  const { alice, scene, wait } = await openShare();
  const { id, folderId, pc } = await scene("log.txt", "curl/8");
  await must(pc.get("log.txt"));
  await must(alice.call("documents.rename", { id, name: "old.txt" }));
  const next = await must(alice.uploadTo(folderId, "log.txt", "the next"));
  await must(pc.put("log.txt"));
  await wait(2 * MINUTE);
  expect(await alice.read(next.id)).toBe("the next");
});

test("a former holder's temporary file is kept under the name that they knew", async () => {
  const { alice, bob, scene, wait } = await openShare();
  const { id, pc } = await scene();
  await must(pc.get(X));
  await must(pc.lock(X));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  await must(pc.put("~WRD0000.tmp", "late"));
  await wait(2 * MINUTE);
  expect((await must(bob.call("drafts.list"))).drafts).toMatchObject([{ name: X }]);
});

test("a draft tells neither where a closed document has gone nor its new name", async () => {
  const { alice, bob, scene, wait } = await openShare();
  const [from, to] = [await scene(), await scene("other.txt")];
  const pc = await connect(bob);
  const { id } = from;
  await must(pc.get(from.folder + X));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  await must(alice.call("documents.rename", { id, name: "Dismissals.docx" }));
  await must(alice.call("documents.move", { id, folderId: to.folderId }));

  for (const { folder } of [from, to]) {
    await must(pc.mkcol(`${folder}a.sb-12345678-abcdef`));
    await must(pc.put(`${folder}a.sb-12345678-abcdef/${X}`, folder));
  }
  await wait(2 * MINUTE);
  const { drafts } = await must(bob.call("drafts.list"));
  expect(drafts.map(({ name }) => name)).toEqual([X, X]);
  expect(await from.drafts()).toEqual([from.folder]);
});
