import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must, refused } from "../../e2e/support/caller.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";
import { openIn } from "../../e2e/support/webdav.ts";
import { openWopiOffice, outcome } from "../../e2e/support/wopi-office.ts";
import { DAY, MINUTE } from "../time.ts";

/** The office, with Bob's editor holding the document. Every sitting here names its lock alike. */
async function bobEditing(options?) {
  const office = await openWopiOffice({ kind: "onlyoffice", ...options });
  const bobs = await office.open(office.bob);
  await must(bobs.lock("same"));
  const standing = (person, { accessToken }) => must(person.call("wopi.sitting", { accessToken }));
  return { ...office, bobs, standing };
}

test("the editor holds the edit lock in one person's name, and others get the view and may ask", async () => {
  const { alice, bob, carol, id, bobs, open, state, take, standing } = await bobEditing();
  expect((await state()).lock).toMatchObject({ kind: "edit", userId: "bob", via: "ONLYOFFICE" });
  await refused("locked", take(alice));
  const carols = await open(carol);
  expect([bobs.url, carols.url].map((url) => new URL(url).pathname.split("/").at(-1))).toEqual([
    "edit",
    "view",
  ]);
  expect(await carols.info()).toMatchObject({ UserCanWrite: false });
  for (const call of [carols.lock, carols.refresh, carols.unlock, (id) => carols.put(id, "hers")]) {
    expect(await outcome(call("same"))).toEqual([409, "same"]);
  }
  await refused("locked", carol.call("documents.wopi", { id, mode: "edit" }));
  await refused("not_found", carol.call("wopi.sitting", { accessToken: bobs.accessToken }));
  expect(await standing(bob, bobs)).toMatchObject({ state: "holding", loss: null });

  await must(carol.call("locks.ask", { fileId: id }));
  await must(bobs.put("same", "two"));
  expect(await carols.read()).toBe("two");
  await must(bobs.unlock("same"));
  expect((await state()).lock).toMatchObject({ userId: "carol", turn: true });
  expect(await outcome(carols.lock("same"))).toEqual([409, ""]);
  await must((await open(carol)).lock("same"));
  expect((await state()).lock).toMatchObject({ userId: "carol", kind: "edit" });
});

test("a lock of another way in has no name", async () => {
  const { bob, carol, id, open, take } = await openWopiOffice();
  const { token } = await must(take(carol));
  const bobs = await open(bob);
  expect([await outcome(bobs.lock("a")), await outcome(bobs.getLock())]).toEqual([
    [409, ""],
    [409, ""],
  ]);
  await must(carol.call("locks.release", { fileId: id, token }));
  await must((await openIn(bob, id)).lock());
  expect(await outcome(bobs.lock("a"))).toEqual([409, ""]);
});

test("after a force-unlock the sitting never saves again, though the file is free and its id is the holder's", async () => {
  const { site, bob, id, bobs, open, forceUnlock, draftsOf, standing } = await bobEditing();
  await forceUnlock();
  expect([await outcome(bobs.lock("same")), await outcome(bobs.put("same", "late"))]).toEqual([
    [409, ""],
    [409, ""],
  ]);
  expect(await bobs.info()).toMatchObject({ UserCanWrite: false });
  expect(await standing(bob, bobs)).toMatchObject({
    state: "barred",
    loss: { reason: "broken", event: { reason: "Now" } },
  });
  site.skipTime(DAY - MINUTE);
  expect(await outcome(bobs.lock("same"))).toEqual([409, ""]);

  const afresh = await open(bob);
  expect(afresh.wopiSrc).not.toBe(bobs.wopiSrc);
  await must(afresh.lock("same"));
  for (const call of [bobs.lock, bobs.unlock, (lockId) => bobs.put(lockId, "later")]) {
    expect(await outcome(call("same"))).toEqual([409, "same"]);
  }
  await must(afresh.put("same", "two"));
  expect([await bob.read(id), await draftsOf(bob)]).toEqual(["two", ["late", "later"]]);
});

test("after a save from elsewhere, Overwrite is refused too, and leaves a draft", async () => {
  const { site, alice, bob, id, bobs, edit, draftsOf } = await bobEditing();
  const timestamp = { "x-cool-wopi-timestamp": (await bobs.info()).LastModifiedTime };
  site.skipTime(30 * MINUTE);
  await edit(alice, "hers");
  const refusal = await bobs.put("same", "his", timestamp);
  expect([refusal.status, await refusal.json()]).toMatchObject([409, { COOLStatusCode: 1010 }]);
  expect([await outcome(bobs.lock("same")), await outcome(bobs.put("same", "his"))]).toEqual([
    [409, ""],
    [409, ""],
  ]);
  expect([await alice.read(id), await draftsOf(bob)]).toEqual(["hers", ["his"]]);
});

test("a lock that changes hands during an upload does not save", async () => {
  const { bob, bobs, state, forceUnlock, draftsOf } = await bobEditing();
  async function* slowly() {
    yield Buffer.from("la");
    await forceUnlock();
    yield Buffer.from("te");
  }
  expect(await outcome(bobs.put("same", slowly()))).toEqual([409, ""]);
  expect([(await state()).version, await draftsOf(bob)]).toEqual([1, ["late"]]);
});

test("a lock lasts 30 minutes from a refresh or save, and one that lapsed on an unchanged file is taken again", async () => {
  const env = { DOORPLATE_HEARTBEAT: "1s", DOORPLATE_TIMEOUT: "4s" };
  const { site, bobs, state } = await bobEditing({ env });
  for (const call of [bobs.lock, bobs.refresh, (lockId) => bobs.put(lockId, "two"), bobs.refresh]) {
    site.skipTime(29 * MINUTE);
    await must(call("same"));
  }
  expect((await state()).lock.fence).toBeGreaterThan(0);
  site.skipTime(30 * MINUTE);
  expect(await outcome(bobs.refresh("same"))).toEqual([409, ""]);
  await must(bobs.lock("same"));
  for (const text of ["three", "four"]) await must(bobs.put("same", text));
});

test("opening it again does not cost a closed tab its last save, unless its person takes over", async () => {
  const { site, bob, id, bobs, open, state, draftsOf } = await bobEditing();
  expect(await outcome((await open(bob)).lock("same"))).toEqual([409, "same"]);
  await site.restart();
  await must(bobs.put("same", "the last save"));

  const taking = await open(bob, { replace: (await state()).lock.fence });
  await must(taking.lock("same"));
  expect(await outcome(bobs.put("same", "too late"))).toEqual([409, "same"]);
  expect(await outcome(bobs.lock("same"))).toEqual([409, "same"]);
  expect([await bob.read(id), await draftsOf(bob)]).toEqual(["the last save", ["too late"]]);
});

test("the last save is accepted after its person has signed out", async () => {
  const { site, editor, bob, id } = await openWopiOffice();
  const post = (path, body, headers?) =>
    must(
      fetch(`${site.url}/api/v1${path}`, { method: "POST", body: JSON.stringify(body), headers }),
    );
  const { headers } = await post("/sign-in", { username: "bob", password: bob.password });
  const tab = { cookie: headers.get("set-cookie").split(";")[0], origin: site.url };
  const bobs = editor.clientFor(await (await post("/documents/wopi", { id }, tab)).json());
  await must(bobs.lock("a"));
  await post("/sign-out", {}, tab);
  await must(bobs.put("a", "the last save"));
  expect(await bob.read(id)).toBe("the last save");
});

test("one view too many ends the oldest view, and no token that can edit", async () => {
  const { site, bob, open } = await openWopiOffice();
  const view = () => open(bob, { mode: "view" });
  const [editing, oldest] = [await open(bob), await view()];
  site.skipTime(MINUTE);
  const next = await view();
  for (let made = 1; made < limits.wopiViewsPerPerson; made++) await view();
  const statuses = [editing, oldest, next].map((one) => outcome(one.send("GET", "")));
  expect(await Promise.all(statuses)).toEqual([200, 401, 200]);
});

test("nobody takes over another's lock by naming its fence", async () => {
  const { admin, open, state } = await bobEditing();
  const admins = await open(admin, { replace: (await state()).lock.fence });
  expect(await outcome(admins.lock("a"))).toEqual([409, "same"]);
});

test("it edits under its person's check-out, which stays, and whose check-in outdates it", async () => {
  const { bob, carol, id, open, state, take, draftsOf } = await openWopiOffice();
  await must(take(bob, { kind: "checkout" }));
  expect(await outcome((await open(carol)).lock("a"))).toEqual([409, ""]);
  const [first, second] = [await open(bob), await open(bob)];
  expect(await outcome(first.getLock())).toEqual([200, ""]);
  await must(first.lock("a"));
  expect(await outcome(second.lock("a"))).toEqual([409, "a"]);
  await must(first.put("a", "two"));
  await must(first.unlock("a"));
  const { kind, userId, via } = (await state()).lock;
  expect([kind, userId, via]).toEqual(["checkout", "bob", undefined]);

  await must(first.lock("a"));
  await must(bob.checkIn(id, "from disk", { baseVersion: 2 }));
  expect(await outcome(first.put("a", "stale"))).toEqual([409, ""]);
  expect([await bob.read(id), await draftsOf(bob)]).toEqual(["from disk", ["stale"]]);
});

test("access and steps are judged at every call", async () => {
  const { site, alice, bob, carol, id, bobs, open, draftsOf } = await bobEditing();
  const share = (access) => must(alice.call("documents.share", { id, access }));
  await share({ read: ["bob", "carol"], edit: [] });
  expect(await bobs.info()).toMatchObject({ UserCanWrite: false });
  expect(await outcome(bobs.put("same", "may only read"))).toBe(404);
  const carols = await open(carol);
  expect([await outcome(carols.lock("a")), await outcome(carols.put("a", "hers"))]).toEqual([
    404, 404,
  ]);
  await share({ read: [], edit: [] });
  const calls = [bobs.send("GET", ""), bobs.send("GET", "/contents"), bobs.getLock()];
  calls.push(bobs.refresh("same"), bobs.put("same", "may not read"));
  expect(await Promise.all(calls.map(outcome))).toEqual(calls.map(() => 404));
  await refused("not_found", bob.call("documents.wopi", { id }));
  await share({ read: [], edit: "everyone" });
  expect(await outcome(bobs.lock("same"))).toEqual([409, ""]);
  expect([await draftsOf(bob), await draftsOf(carol)]).toEqual([
    ["may not read", "may only read"],
    [],
  ]);

  await must(alice.call("steps.set", { id, steps: [{ name: "Review", handlers: ["carol"] }] }));
  expect(await outcome((await open(bob)).lock("a"))).toBe(404);
  expect(await outcome((await open(carol, { mode: "view" })).lock("a"))).toBe(404);
  const handlers = await open(carol);
  await must(handlers.lock("a"));
  await site.operate("people.update", { userId: "carol", disabled: true });
  expect(await outcome(handlers.send("GET", ""))).toBe(401);
  site.skipTime(DAY);
  expect(await outcome(bobs.send("GET", ""))).toBe(401);
});

test("an empty file is filled without a lock only by a sitting that could take it", async () => {
  const { editor, alice, bob, carol, draftsOf } = await openWopiOffice();
  const filled = await editor.open(bob, (await must(alice.upload("blank.docx", ""))).id);
  await must(filled.put(undefined, "a template"));
  expect(await outcome(filled.getLock())).toEqual([200, ""]);
  await must(filled.lock("a"));
  await must(filled.put("a", "more"));

  const { id } = await must(alice.upload("new.docx", ""));
  const [bobs, carols] = [await editor.open(bob, id), await editor.open(carol, id)];
  await must(bobs.lock("a"));
  expect(await outcome(carols.put(undefined, "hers"))).toEqual([409, "a"]);
  await must(bobs.put("a", ""));
  await must(bobs.unlock("a"));
  expect(await outcome(carols.put(undefined, "hers"))).toEqual([409, ""]);
  expect([await alice.read(id), await draftsOf(carol)]).toEqual(["", ["hers"]]);
});

test("each save is a version, and a list can fold a sitting's into its last", async () => {
  const { alice, bob, id, bobs, open, edit } = await bobEditing();
  for (const text of ["2", "3", "4"]) await must(bobs.put("same", text));
  await must(bobs.unlock("same"));
  const next = await open(bob);
  await must(next.lock("same"));
  for (const text of ["5", "6"]) await must(next.put("same", text));
  await must(next.unlock("same"));
  await edit(alice, "7");

  const list = (more?) => must(alice.call("versions.list", { id, ...more }));
  const shown = ({ versions }) =>
    versions.map((one) => `${one.version}/${one.sittingFrom ?? ""}`).join(" ");
  expect(shown(await list())).toBe("7/ 6/5 5/5 4/2 3/2 2/2 1/");
  const first = await list({ fold: "sittings", limit: 2 });
  expect(shown(first)).toBe("7/ 6/5");
  expect(shown(await list({ fold: "sittings", cursor: first.cursor }))).toBe("4/2 1/");
  const { events } = await must(alice.call("documents.timeline", { id, fold: "sittings" }));
  const saves = events.filter(({ type }) => type === "committed").map(({ version }) => version);
  expect(saves.filter((version) => version > 1)).toEqual([7, 6, 4]);
  for (const version of ["2", "3", "5"]) {
    expect(await (await alice.fetch(`/documents/${id}/content?version=${version}`)).text()).toBe(
      version,
    );
  }
});

test.runIf(onPostgresql)("any node serves a sitting", async () => {
  const { site, editor, bobs, state } = await bobEditing();
  const { url } = await site.addNode();
  const there = editor.clientFor({ ...bobs, wopiSrc: bobs.wopiSrc.replace(site.url, url) });
  await must(there.put("same", "two"));
  await must(there.unlock("same"));
  expect(await state()).toMatchObject({ lock: null, version: 2 });
});
