// What the core groups of Microsoft's WOPI validator demand of a host. The validator itself is not run.
import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openWopiOffice, outcome } from "../../e2e/support/wopi-office.ts";
import { keyNumber, proofOf, ticksOf, wopiClient } from "../../e2e/support/wopi.ts";
import { MINUTE } from "../time.ts";

async function bobsEditor(options?) {
  const office = await openWopiOffice(options);
  return { ...office, wopi: await office.open(office.bob) };
}

const versionOf = async (call) => (await must(call)).headers.get("x-wopi-itemversion");

test("CheckFileInfo describes the file, and GetFile gives it", async () => {
  const { site, wopi } = await bobsEditor();
  expect(await wopi.info()).toMatchObject({
    BaseFileName: "contract.txt",
    Size: 3,
    Version: "1",
    OwnerId: "alice",
    UserId: "bob",
    UserFriendlyName: "Bob Li",
    UserCanWrite: true,
    UserCanNotWriteRelative: true,
    SupportsUpdate: true,
    SupportsLocks: true,
    SupportsGetLock: true,
    SupportsExtendedLockLength: true,
    PostMessageOrigin: site.url,
  });
  expect(await wopi.read()).toBe("one");
  const atMost = (size) =>
    outcome(wopi.send("GET", "/contents", { "x-wopi-maxexpectedsize": size }));
  expect([await atMost("3"), await atMost("2")]).toEqual([200, 412]);
  const headers = { authorization: `Bearer ${wopi.accessToken}` };
  expect(await outcome(fetch(wopi.wopiSrc, { headers }))).toBe(200);
});

test("a lock is refreshed, renamed and released by its id, and any other id is told it", async () => {
  const { wopi, state } = await bobsEditor();
  const json = '{"S":"a session","E":2}';
  const longest = "0123456789abcdef".repeat(64);
  expect(longest).toHaveLength(limits.wopiLockIdLength);
  const steps = [
    [() => wopi.getLock(), [200, ""]],
    [() => wopi.unlock("a"), [409, ""]],
    [() => wopi.refresh("a"), [409, ""]],
    [() => wopi.relock("a", "b"), [409, ""]],
    [() => wopi.lock(json), 200],
    [() => wopi.lock(json), 200],
    [() => wopi.refresh(json), 200],
    [() => wopi.getLock(), [200, json]],
    [() => wopi.lock("other"), [409, json]],
    [() => wopi.refresh("other"), [409, json]],
    [() => wopi.unlock("other"), [409, json]],
    [() => wopi.relock("other", "b"), [409, json]],
    [() => wopi.put("other", "two"), [409, json]],
    [() => wopi.put(undefined, "two"), [409, json]],
    [() => wopi.relock(json, longest), 200],
    [() => wopi.getLock(), [200, longest]],
    [() => wopi.unlock(json), [409, longest]],
    [() => wopi.relock(longest, `${longest}0`), 400],
    [() => wopi.lock(undefined), 400],
    [() => wopi.unlock(longest), 200],
    [() => wopi.getLock(), [200, ""]],
    [() => wopi.lock("again"), 200],
    [() => wopi.unlock("again"), 200],
  ];
  for (const [step, expected] of steps)
    expect(await outcome(step()), String(step)).toEqual(expected);
  expect(await state()).toMatchObject({ lock: null, version: 1 });
});

test("PutFile needs the lock, unless the file is empty", async () => {
  const { wopi, state } = await bobsEditor();
  expect(await outcome(wopi.put(undefined, "two"))).toEqual([409, ""]);
  for (const step of [() => wopi.lock("a"), () => wopi.put("a", ""), () => wopi.unlock("a")]) {
    await must(step());
  }
  await must(wopi.put(undefined, "a template"));
  expect([await wopi.read(), (await state()).lock]).toEqual(["a template", null]);
  expect(await outcome(wopi.put("a", "more"))).toEqual([409, ""]);
  await must(wopi.lock("a"));
  await must(wopi.put("a", "more"));
});

test("every answer has the version, which each save changes, with its time", async () => {
  const { wopi } = await bobsEditor();
  const times = [(await wopi.info()).LastModifiedTime];
  expect(await versionOf(wopi.send("GET", "/contents"))).toBe("1");
  expect(await versionOf(wopi.lock("a"))).toBe("1");
  for (const version of ["2", "3"]) {
    const saved = await must(wopi.put("a", "the same bytes"));
    times.push((await saved.json()).LastModifiedTime);
    expect(await versionOf(saved)).toBe(version);
    expect(await wopi.info()).toMatchObject({ Version: version, LastModifiedTime: times.at(-1) });
  }
  expect(new Set(times).size).toBe(3);
  expect(await versionOf(wopi.unlock("a"))).toBe("3");
});

test("Save As, renaming and deleting are not implemented", async () => {
  const { wopi, state } = await bobsEditor();
  for (const override of ["PUT_RELATIVE", "RENAME_FILE", "DELETE", "PUT", "GET", ""]) {
    const target = { "x-wopi-suggestedtarget": ".docx" };
    expect(await outcome(wopi.post(override, "a", target)), override).toBe(501);
  }
  expect(await state()).toMatchObject({ lock: null, version: 1 });
});

test("a token opens its own document and nothing else", async () => {
  const { site, editor, bob, id, wopi, state } = await bobsEditor();
  await must(wopi.lock("a"));
  const other = await editor.open(bob, (await must(bob.upload("other.txt", "other"))).id);
  const link = await must(bob.call("documents.link", { id }));
  for (const accessToken of ["wrong", "", other.accessToken, bob.key, link.url.split("/").at(-2)]) {
    const bad = wopiClient({ ...wopi, accessToken });
    const calls = [bad.send("GET", ""), bad.send("GET", "/contents"), bad.put("a", "two")];
    calls.push(bad.lock("a"), bad.unlock("a"), bad.getLock());
    expect(await Promise.all(calls.map(outcome))).toEqual(calls.map(() => 401));
  }
  expect(await outcome(fetch(`${site.url}/dav/${wopi.accessToken}/`))).toBe(404);
  expect(await outcome(site.caller(wopi.accessToken).fetch("/documents"))).toBe(401);
  expect(await state()).toMatchObject({ lock: { userId: "bob" }, version: 1 });
});

test("a proof must be recent, and made with the current key or one change away from it", async () => {
  const [key, oldKey, stranger] = [0, 1, 2].map(keyNumber);
  const { site, editor, wopi } = await bobsEditor({ keys: [key, oldKey] });
  function signed(by, oldBy, { ageMs = 0, alter = (url) => url } = {}) {
    const ticks = ticksOf(Date.now() - ageMs);
    const proofs = (url) => ({
      "x-wopi-timestamp": String(ticks),
      "x-wopi-proof": proofOf(by, alter(url), ticks),
      "x-wopi-proofold": proofOf(oldBy, alter(url), ticks),
    });
    return outcome(wopiClient(wopi, proofs).send("GET", ""));
  }
  const good = [signed(key, oldKey), signed(key, stranger), signed(stranger, key)];
  good.push(signed(oldKey, stranger), signed(key, oldKey, { ageMs: 19 * MINUTE }));
  expect(await Promise.all(good)).toEqual(good.map(() => 200));
  const bad = [signed(stranger, oldKey), signed(stranger, stranger)];
  bad.push(signed(key, oldKey, { ageMs: 21 * MINUTE }), outcome(wopiClient(wopi).lock("a")));
  bad.push(signed(key, oldKey, { alter: (url) => `${url}&more` }));
  expect(await Promise.all(bad)).toEqual(bad.map(() => 500));

  // The editor starts again with new keys, and then its discovery fails.
  editor.keys = [stranger];
  site.skipTime(MINUTE);
  await must(wopi.lock("a"));
  editor.answer = [502, ""];
  site.skipTime(10 * MINUTE);
  await must(wopi.put("a", "two"));
  expect(JSON.stringify(site.logs)).toContain("The proof does not fit");
  expect(JSON.stringify(site.logs)).not.toContain(wopi.accessToken);
});
