import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";
import { openIn, programAt } from "../../e2e/support/webdav.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";

/** The office, with Bob's Word holding the document. */
async function bobInWord(env?) {
  const office = await openOffice(env);
  const { bob, admin, id, state, draftText } = office;
  const word = await openIn(bob, id);
  expect(await word.lock()).toBe(200);
  return {
    ...office,
    word,
    forceUnlock: async () =>
      admin.call("locks.break", { fileId: id, fence: (await state()).lock.fence, reason: "Now" }),
    async bobsDrafts() {
      const { drafts } = await must(bob.call("drafts.list"));
      return (await Promise.all(drafts.map((draft) => draftText(bob, draft.id)))).sort();
    },
  };
}

test("a program holds an edit lock in its person's name, and each save is a version", async () => {
  const { alice, id, word, state, take } = await bobInWord();
  expect((await state()).lock).toMatchObject({ kind: "edit", userName: "Bob Li", via: "Word" });
  expect(await take(alice)).toMatchObject({ code: "locked" });
  expect([await word.read(), await word.save("two"), await word.save("three")]).toEqual([
    "one",
    204,
    204,
  ]);
  expect(await word.unlock()).toBe(204);
  expect(await state()).toMatchObject({ lock: null, version: 3 });
  expect(await alice.read(id)).toBe("three");
  expect([await word.lock(), await word.save("four")]).toEqual([200, 204]);
});

test("refreshing is the heartbeat, and keeps the link too", async () => {
  const { site, word, state } = await bobInWord({ DOORPLATE_TIMEOUT: "20h" });
  for (let round = 0; round < 4; round++) {
    site.skipTime(15 * HOUR);
    expect(await word.refresh()).toBe(200);
  }
  site.skipTime(20 * HOUR);
  expect((await state()).lock).toBeNull();
  expect(await word.refresh()).toBe(412);
});

test("the lock lasts at least as long as the program is told", async () => {
  const { bob, id, word, state } = await bobInWord({
    DOORPLATE_HEARTBEAT: "1s",
    DOORPLATE_TIMEOUT: "4s",
  });
  expect(word.granted.headers.get("timeout")).toBe("Second-180");
  const { lock } = await state();
  expect(Date.parse(lock.expiresAt) - Date.parse(lock.acquiredAt)).toBe(3 * MINUTE);
  const other = await openIn(bob, id);
  await must(other.lock("Infinite, Second-4100000000"));
  expect(await other.granted.text()).toContain("<D:timeout>Second-180</D:timeout>");
});

test("another person's program is refused, is told the name, and can do nothing with the token", async () => {
  const { site, carol, id, word, state } = await bobInWord();
  await site.operate("people.update", { userId: "bob", name: "李 <b> & 博" });
  await must(word.lock());
  const second = await openIn(carol, id);
  expect(await second.lock()).toBe(423);
  expect(await second.describe()).toContain("<D:owner>李 &lt;b&gt; &amp; 博</D:owner>");
  expect(await second.describe()).not.toContain("locktoken");
  second.token = word.token;
  expect([await second.save("mine"), await second.refresh(), await second.unlock()]).toEqual([
    423, 412, 409,
  ]);
  expect(await state()).toMatchObject({ version: 1, lock: { userId: "bob" } });
});

test("a save without the lock is a draft, even on a free file", async () => {
  const { bob, id, word, state, bobsDrafts } = await bobInWord();
  await must(word.unlock());
  expect(await word.save("after closing")).toBe(412);
  expect(await (await openIn(bob, id)).save("never locked")).toBe(412);
  expect((await state()).version).toBe(1);
  expect(await bobsDrafts()).toEqual(["after closing", "never locked"]);
});

test("a link that someone else's save has outdated reads along but never locks", async () => {
  const { alice, bob, id, edit } = await openOffice();
  const word = await openIn(bob, id);
  await edit(alice, "two");
  expect([await word.lock(), await word.save("from one"), await word.read()]).toEqual([
    423,
    412,
    "two",
  ]);
});

test("a link that was forced open never locks again, for as long as it lives", async () => {
  const { site, bob, id, word, state, forceUnlock, bobsDrafts } = await bobInWord();
  await must(forceUnlock());
  for (const text of ["a", "b"]) {
    const tries = [
      await word.save(text),
      await word.refresh(),
      await word.unlock(),
      await word.lock(),
    ];
    expect(tries).toEqual([412, 412, 409, 423]);
    site.skipTime(11 * HOUR);
    await site.prune();
  }
  site.skipTime(2 * HOUR);
  expect(await word.lock()).toBe(404);
  expect(await state()).toMatchObject({ version: 1, lock: null });
  expect(await bobsDrafts()).toEqual(["a", "b"]);
  expect(await (await openIn(bob, id)).lock()).toBe(200);
});

test("an upload whose lock changes hands midway is a draft", async () => {
  const { site, alice, id, word, take, forceUnlock, bobsDrafts } = await bobInWord();
  const chunks = () => site.core.journal.database.read.chunk.count();
  const before = await chunks();
  const start = "x".repeat(300_000);
  async function* slowly() {
    yield Buffer.from(start);
    await expect.poll(chunks).toBe(before + 1);
    await must(forceUnlock());
    await must(take(alice));
    yield Buffer.from("end");
  }
  expect(await word.save(slowly())).toBe(412);
  expect(await alice.read(id)).toBe("one");
  expect(await bobsDrafts()).toEqual([`${start}end`]);
});

test("after a lock expires, the link retakes the file only if it is unchanged", async () => {
  const { site, alice, word, edit } = await bobInWord();
  site.skipTime(HOUR);
  expect([await word.save("two"), await word.lock(), await word.save("two")]).toEqual([
    412, 200, 204,
  ]);
  site.skipTime(HOUR);
  await edit(alice, "three");
  expect([await word.lock(), await word.save("four")]).toEqual([423, 412]);
});

test("a check-out is edited through a link, and outlasts the program with its due time", async () => {
  const { bob, id, state, take } = await openOffice();
  const { fence, expiresAt } = (await must(take(bob, { kind: "checkout", ttlMs: 3 * DAY }))).lock;
  const word = await openIn(bob, id, "LibreOffice 7.4");
  expect(await word.describe()).not.toContain("activelock");
  expect([await word.lock(), await word.save("two"), await word.refresh()]).toEqual([
    200, 204, 200,
  ]);
  expect((await state()).lock.via).toBe("LibreOffice");
  await must(word.unlock());
  const { lock } = await state();
  expect(lock).toMatchObject({ kind: "checkout", fence, expiresAt });
  expect(lock.via).toBeUndefined();
  expect(await bob.checkIn(id, "three")).toMatchObject({ ok: true, version: 3 });
});

test("a new link takes over from a crashed program, which cannot take the file back", async () => {
  const { bob, id, word, bobsDrafts } = await bobInWord();
  const again = await openIn(bob, id);
  expect(await again.describe()).not.toContain("activelock");
  expect(await again.lock()).toBe(200);
  expect([await word.save("ghost"), await word.lock()]).toEqual([412, 423]);
  expect(await again.save("two")).toBe(204);
  expect(await bobsDrafts()).toEqual(["ghost"]);
});

test("the same link takes over too, and the former program cannot overwrite what it saves", async () => {
  const { bob, id, word } = await bobInWord();
  const recovered = programAt(word.url);
  expect([await recovered.lock(), await recovered.save("two")]).toEqual([200, 204]);
  expect([await word.save("from one"), await word.lock()]).toEqual([423, 403]);
  expect(await recovered.save("three")).toBe(204);
  expect(await bob.read(id)).toBe("three");
});

test("a program that slept cannot overwrite what another saved through the same link", async () => {
  const { site, bob, id, word, bobsDrafts } = await bobInWord();
  site.skipTime(HOUR);
  const atHome = programAt(word.url);
  expect([await atHome.lock(), await atHome.save("two"), await atHome.unlock()]).toEqual([
    200, 204, 204,
  ]);
  expect([await word.save("from one"), await word.lock()]).toEqual([412, 403]);
  expect([await bob.read(id), await bobsDrafts()]).toEqual(["two", ["from one"]]);
});

test("a program does not take the file from its person's own browser tab", async () => {
  const { bob, id, take } = await openOffice();
  await must(take(bob));
  expect(await (await openIn(bob, id)).lock()).toBe(423);
});

test("losing access ends a link for good, shows nothing new, and keeps the upload", async () => {
  const { alice, carol, id, word, edit, take, bobsDrafts } = await bobInWord();
  const unused = await openIn(carol, id);
  const share = (audience) =>
    alice.call("documents.share", { id, access: { read: [], edit: audience } });
  await must(share([]));
  await must(share("everyone"));
  expect([await word.lock(), await unused.lock()]).toEqual([423, 403]);

  await must(share([]));
  await edit(alice, "a secret");
  await must(take(alice));
  expect((await word.send("GET")).status).toBe(404);
  expect((await unused.send("PROPFIND")).status).toBe(404);
  expect(await word.describe()).toContain('<D:getetag>"1"</D:getetag>');
  expect(await word.describe()).not.toContain("Alice");
  expect([
    await word.lock(),
    await word.save("late"),
    await programAt(word.url).save("later"),
  ]).toEqual([404, 404, 404]);
  expect(await bobsDrafts()).toEqual(["late", "later"]);
});

test("an admin's link ends with the rights that made it", async () => {
  const { site, alice, admin } = await openOffice();
  const { id } = await must(alice.upload("private.docx", "one", { read: [], edit: [] }));
  const word = await openIn(admin, id);
  for (const admin of [false, true]) await site.operate("people.update", { userId: "root", admin });
  expect(await word.lock()).toBe(403);
});

test.each([
  [
    "disabling its person",
    ({ site }) => site.operate("people.update", { userId: "bob", disabled: true }),
  ],
  ["revoking the key that made it", ({ bob }) => bob.call("keys.revoke", { id: bob.keyId })],
])("%s ends a link and its lock", async (_, end) => {
  const office = await bobInWord();
  const { site, word, state } = office;
  await end(office);
  await site.operate("people.update", { userId: "bob", disabled: false });
  expect((await state()).lock).toBeNull();
  expect([(await word.send("GET")).status, await word.lock(), await word.save("two")]).toEqual([
    404, 404, 404,
  ]);
});

test("a new password ends the links that a sign-in made", async () => {
  const { site, bob, id, word } = await bobInWord();
  const post = (path, init) => fetch(`${site.url}/api/v1${path}`, { method: "POST", ...init });
  const signedIn = await post("/sign-in", {
    body: JSON.stringify({ username: "bob", password: bob.password }),
  });
  const [cookie] = signedIn.headers.get("set-cookie").split(";");
  const { url } = await (await post(`/documents/${id}/edit-links`, { headers: { cookie } })).json();
  expect(await programAt(url).read()).toBe("one");
  await site.operate("people.update", { userId: "bob", password: "another long one" });
  expect([(await fetch(url)).status, await word.refresh()]).toEqual([404, 200]);
});

test("an expired link is dead before it is pruned, and then leaves no row", async () => {
  const { site, word } = await bobInWord();
  const rows = () => site.core.journal.database.read.editLink.count();
  site.skipTime(DAY);
  expect([(await word.send("GET")).status, await rows()]).toEqual([404, 1]);
  await site.prune();
  expect(await rows()).toBe(0);
});

test("a program goes on across a restart", async () => {
  const { site, word } = await bobInWord();
  await site.restart();
  expect([await word.refresh(), await word.save("two")]).toEqual([200, 204]);
});

test.runIf(onPostgresql)("of programs that race on two nodes, one gets the lock", async () => {
  const { site, alice, bob, carol, admin, id } = await openOffice();
  const node = await site.addNode();
  const people = [alice, bob.at(node), carol, admin.at(node)];
  const programs = await Promise.all(people.map((person) => openIn(person, id)));
  const statuses = await Promise.all(programs.map((program) => program.lock()));
  expect(statuses.sort()).toEqual([200, 423, 423, 423]);
});
