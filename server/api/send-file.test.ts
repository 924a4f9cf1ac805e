import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { openIn } from "../../e2e/support/webdav.ts";

async function replyTo(request) {
  const response = await request;
  const bytes = Buffer.from(await response.arrayBuffer());
  const headers = Object.fromEntries(response.headers);
  return { status: response.status, ...headers, bytes, text: bytes.toString() };
}

const ways = {
  "a download": (person, id) => (headers, method?) =>
    replyTo(person.fetch(`/documents/${id}/content`, { method, headers })),
  async "an edit link"(person, id) {
    const word = await openIn(person, id);
    return (headers, method = "GET") => replyTo(word.send(method, headers));
  },
};

describe.each(Object.entries(ways))("%s", (_, reader) => {
  test("gives the part that is asked for", async () => {
    const { alice } = await openOffice();
    const size = 600_000;
    const whole = randomBytes(size);
    const get = await reader(alice, (await must(alice.upload("scan.pdf", whole))).id);
    for (const [range, start, end] of [
      ["0-0", 0, 0],
      ["262143-262144", 262_143, 262_144],
      ["262144-524287", 262_144, 524_287],
      ["300000-", 300_000, size - 1],
      ["-5", size - 5, size - 1],
      ["-999999", 0, size - 1],
      ["599990-999999", 599_990, size - 1],
    ]) {
      const part = await get({ range: `bytes=${range}` });
      expect([part.status, part["content-range"]]).toEqual([206, `bytes ${start}-${end}/${size}`]);
      expect(part.bytes.equals(whole.subarray(start, end + 1)), range).toBe(true);
    }
    for (const range of ["bytes=0-1,9-10", "bytes=a-b", "lines=1-2"]) {
      const { status, bytes } = await get({ range });
      expect([range, status, bytes.length]).toEqual([range, 200, size]);
    }
    expect(await get({ range: `bytes=${size}-` })).toMatchObject({
      status: 416,
      "content-range": `bytes */${size}`,
    });
    expect(await get({ range: "bytes=0-0" }, "HEAD")).toMatchObject({
      status: 200,
      "accept-ranges": "bytes",
      "content-length": String(size),
    });
  });

  test("honours conditions, also on two versions of one second", async () => {
    const { site, alice, bob, id, edit } = await openOffice();
    const get = await reader(bob, id);
    const old = await get({});
    await edit(alice, "two");
    await site.core.journal.write(async ({ db }) => {
      const { at } = await db.documentVersion.findFirst({ where: { version: 1 } });
      await db.documentVersion.updateMany({ data: { at } });
    });
    const now = await get({});
    const range = "bytes=1-";
    for (const [headers, status] of [
      [{ "if-none-match": now.etag }, 304],
      [{ "if-none-match": `"x", W/${now.etag}` }, 304],
      [{ "if-none-match": old.etag }, 200],
      [{ "if-none-match": old.etag, "if-modified-since": now["last-modified"] }, 200],
      [{ "if-modified-since": now["last-modified"] }, 304],
      [{ "if-modified-since": old["last-modified"] }, 200],
      [{ "if-modified-since": "9999" }, 200],
      [{ "if-match": now.etag }, 200],
      [{ "if-match": "*" }, 200],
      [{ "if-match": old.etag }, 412],
      [{ "if-match": `W/${now.etag}` }, 412],
      [{ "if-match": old.etag, "if-modified-since": now["last-modified"] }, 412],
      [{ "if-unmodified-since": now["last-modified"] }, 200],
      [{ "if-unmodified-since": old["last-modified"] }, 412],
      [{ range, "if-range": now.etag }, 206],
      [{ range, "if-range": now["last-modified"] }, 206],
      [{ range, "if-range": old.etag }, 200],
      [{ range, "if-range": old["last-modified"] }, 200],
    ]) {
      const text = { 200: "two", 206: "wo", 304: "", 412: expect.stringContaining("changed") };
      expect(await get(headers), JSON.stringify(headers)).toMatchObject({
        status,
        text: text[status],
      });
    }
  });

  test("is one event in the audit log, in however many parts", async () => {
    const { bob, admin, id } = await openOffice();
    const get = await reader(bob, id);
    const logged = async () =>
      (await must(admin.call("audit.list", { type: "downloaded" }))).events;
    await bob.read(id);
    await get({ "if-none-match": (await get({}, "HEAD")).etag });
    expect(await logged()).toEqual([]);
    for (const range of ["0-0", "1-1", "2-"]) await get({ range: `bytes=${range}` });
    await get({});
    const event = { userId: "bob", fileId: id, name: "contract.txt", version: 1 };
    expect(await logged()).toMatchObject([event, event]);
  });
});

test("a part or a 304 never lets an older copy pass for the current version", async () => {
  const { alice, bob, id, edit } = await openOffice();
  const get = ways["a download"](bob, id);
  const known = async () => {
    const { copyVersion, copies } = await must(bob.call("documents.get", { id }));
    return [copyVersion, copies.map(({ version }) => version)];
  };
  await get({});
  await edit(alice, "two");
  await get({ range: "bytes=0-1" });
  await get({ "if-none-match": "*" });
  expect(await known()).toEqual([1, [1]]);
  // This may have completed a download that was cut off.
  await get({ range: "bytes=2-" });
  expect(await known()).toEqual([1, [2, 1]]);
  await get({ range: "bytes=0-" });
  expect(await known()).toEqual([2, [2, 1]]);
  await replyTo(
    bob.fetch(`/documents/${id}/content?version=1`, { headers: { range: "bytes=2-" } }),
  );
  expect((await bob.checkIn(id, "from one")).code).toBe("stale_version");
});

test("a draft's download resumes only while the draft is the same", async () => {
  const { bob, id } = await openOffice();
  const route = "/drafts/a-draft-of-my-own-01/content";
  const keep = (body) =>
    must(bob.fetch(`${route}?documentId=${id}&baseVersion=1`, { method: "PUT", body }));
  await keep("first");
  const headers = { range: "bytes=2-", "if-range": (await replyTo(bob.fetch(route))).etag };
  expect((await replyTo(bob.fetch(route, { headers }))).text).toBe("rst");
  await keep("second");
  expect((await replyTo(bob.fetch(route, { headers }))).text).toBe("second");
});

test("a link's upload that expects other content is a draft", async () => {
  const { bob, id, draftText } = await openOffice();
  const word = await openIn(bob, id);
  await must(word.lock());
  const put = (body, more) => word.send("PUT", { if: `(${word.token})`, ...more }, body);
  const saved = await put("two", { "if-match": '"1"' });
  expect(saved.status).toBe(204);
  for (const condition of [{ "if-match": '"1"' }, { "if-none-match": "*" }]) {
    const refusal = await (await put("from one", condition)).json();
    expect(refusal).toMatchObject({ status: 412, code: "stale_version" });
    expect(await draftText(bob, refusal.draftId)).toBe("from one");
  }
  expect((await put("three", { "if-match": saved.headers.get("etag") })).status).toBe(204);
});
