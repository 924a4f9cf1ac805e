// What WOPI asks of a host beyond the cases in validator.test.ts.
import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openWopiOffice, outcome } from "../../e2e/support/wopi-office.ts";
import { keyNumber, wopiClient } from "../../e2e/support/wopi.ts";
import { FRESH_MS } from "../documents/wopi-editor.ts";
import { MINUTE } from "../time.ts";

async function bobsEditor(options?) {
  const office = await openWopiOffice(options);
  return { ...office, wopi: await office.open(office.bob) };
}

const versionOf = async (call) => (await must(call)).headers.get("x-wopi-itemversion");

test("GetFile heeds the size that is expected, and a token may come in a header", async () => {
  const { wopi } = await bobsEditor();
  const atMost = (size) =>
    outcome(wopi.send("GET", "/contents", { "x-wopi-maxexpectedsize": size }));
  expect([await atMost("3"), await atMost("2")]).toEqual([200, 412]);
  const headers = { authorization: `Bearer ${wopi.accessToken}` };
  expect(await outcome(fetch(wopi.wopiSrc, { headers }))).toBe(200);
});

test("a free file has no lock to keep, and a lock id is required and bounded", async () => {
  const { wopi, state } = await bobsEditor();
  const steps = [
    [() => wopi.refresh("a"), [409, ""]],
    [() => wopi.relock("a", "b"), [409, ""]],
    [() => wopi.put("a", "two"), [409, ""]],
    [() => wopi.lock(undefined), 400],
    [() => wopi.lock("x".repeat(limits.wopiLockIdLength + 1)), 400],
    [() => wopi.lock("a"), 200],
    [() => wopi.put(undefined, "two"), [409, "a"]],
  ];
  for (const [step, expected] of steps)
    expect(await outcome(step()), String(step)).toEqual(expected);
  expect(await state()).toMatchObject({ version: 1 });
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

test("renaming and deleting are not implemented", async () => {
  const { wopi, state } = await bobsEditor();
  for (const override of ["RENAME_FILE", "DELETE", "PUT", "GET", ""]) {
    expect(await outcome(wopi.post(override, "a")), override).toBe(501);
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

test("a proof is required, signs the whole address, and follows the editor's keys", async () => {
  const [key, oldKey, stranger] = [0, 1, 2].map(keyNumber);
  const { site, editor, wopi } = await bobsEditor({ keys: [key, oldKey] });
  for (const proofs of [undefined, (url) => editor.proofs(`${url}&more`)])
    expect(await outcome(wopiClient(wopi, proofs).lock("a"))).toBe(500);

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

test("the editor's calls alone teach a node that a key was added or withdrawn", async () => {
  const { site, editor, wopi } = await bobsEditor();
  const url = `${wopi.wopiSrc}?access_token=${wopi.accessToken}`;
  for (const key of [0, 1].map(keyNumber)) {
    const headers = editor.proofs(url);
    const asBefore = () => outcome(fetch(url, { headers }));
    expect(await asBefore()).toBe(200);
    editor.keys = [key];
    site.skipTime(FRESH_MS);
    await expect.poll(asBefore).toBe(500);
  }
  await must(wopi.lock("a"));
});
