import { randomBytes } from "node:crypto";
import contentDisposition from "content-disposition";
import { expect, test, vi } from "vitest";
import { must, replyOf, slowRequest } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { noSweep } from "../../e2e/support/vitest.ts";
import { HOUR } from "../time.ts";

const CHUNK = 256 * 1024;

test("content of any size and type comes back byte for byte", async () => {
  const { alice, bob } = await openOffice();
  for (const size of [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 3 * CHUNK + 17]) {
    const bytes = randomBytes(size);
    const { id } = await must(alice.upload("data.bin", bytes));
    const response = await bob.fetch(`/documents/${id}/content`);
    expect(response.headers.get("content-length")).toBe(String(size));
    expect(Buffer.from(await response.arrayBuffer()).equals(bytes)).toBe(true);
  }
  const body = '{ "broken":\r\n';
  const headers = { "content-type": "application/json" };
  const { id } = await (
    await alice.fetch("/documents?name=a.json", { method: "POST", headers, body })
  ).json();
  expect(await alice.read(id)).toBe(body);
});

test.each(["合同（终稿）v2.docx", "Übergabe 100%.xlsx", "😀 plan.txt", 'a"b;c+d%20.txt'])(
  "the name %s survives upload, lock, search and download",
  async (name) => {
    const { alice, admin } = await openOffice();
    const { id } = await must(alice.upload(name, "x"));
    await must(alice.call("locks.acquire", { fileId: id }));
    expect((await admin.call("locks.list", { search: name })).locks).toMatchObject([{ name }]);
    expect((await alice.call("documents.list", { search: name })).documents).toMatchObject([
      { id, name },
    ]);
    const header = (await alice.fetch(`/documents/${id}/content`)).headers.get(
      "content-disposition",
    );
    expect(contentDisposition.parse(header)).toMatchObject({
      type: "attachment",
      parameters: { filename: name },
    });
  },
);

test("an uploaded page or script is sent so that no browser runs it", async () => {
  const { alice } = await openOffice();
  for (const name of ["page.html", "code.js", "picture.svg"]) {
    const { headers } = await must(
      alice.fetch(`/documents/${(await must(alice.upload(name, "<script>"))).id}/content`),
    );
    expect(headers.get("content-type")).not.toMatch(/html|script/);
    expect(headers.get("content-security-policy")).toContain("sandbox");
    expect(headers.get("x-content-type-options")).toBe("nosniff");
  }
});

test("a file past the limit is refused before its bytes are sent, or as soon as they pass it", async () => {
  const { site, alice } = await openOffice({ DOORPLATE_MAX_UPLOAD: "1KiB" });
  const tooLarge = { status: 413, code: "too_large", limit: 1024 };
  const announced = slowRequest(site, alice, "POST", "/documents?name=a", {
    "content-length": 10 ** 10,
  });
  expect(await announced.reply).toMatchObject(tooLarge);
  const chunked = slowRequest(site, alice, "POST", "/documents?name=a");
  chunked.outgoing.write(Buffer.alloc(1025));
  expect(await chunked.reply).toMatchObject(tooLarge);
  for (const { outgoing } of [announced, chunked]) outgoing.destroy();
  expect((await alice.upload("fits", Buffer.alloc(1024))).ok).toBe(true);
  expect((await alice.call("documents.list")).documents).toHaveLength(2);
});

test("a form or a compressed body is refused rather than stored with its wrapping", async () => {
  const { alice } = await openOffice();
  const form = new FormData();
  form.set("file", new Blob(["x"]));
  expect(await alice.upload("a", form)).toMatchObject({ code: "invalid", field: "Content-Type" });
  const zipped = { method: "POST", body: "x", headers: { "content-encoding": "gzip" } };
  expect((await alice.fetch("/documents?name=a", zipped)).status).toBe(400);
});

test("a lock that changes hands during an upload cannot save", async () => {
  const { site, alice, admin, id, take, draftText } = await openOffice();
  const { token, lock } = await must(take(alice));
  const { outgoing, reply } = slowRequest(
    site,
    alice,
    "PUT",
    `/documents/${id}/content?baseVersion=1`,
    { "lock-token": token },
  );
  outgoing.write("x".repeat(CHUNK));
  await expect.poll(() => site.core.journal.database.read.chunk.count()).toBe(2);
  await must(admin.call("locks.break", { fileId: id, fence: lock.fence, reason: "now" }));
  outgoing.end("end");
  expect(await reply).toMatchObject({ code: "lock_lost", reason: "broken" });
  expect(await alice.read(id)).toBe("one");
  expect(await draftText(alice, (await reply).draftId)).toBe(`${"x".repeat(CHUNK)}end`);
});

test("a download that the server breaks off is logged, and one that its reader leaves is not", async () => {
  const { site, alice } = await openOffice();
  await site.stopIndexing();
  const { id } = await must(alice.upload("data.bin", Buffer.alloc(2 * CHUNK)));
  const { committed } = site.core.journal.database;
  const rows = committed.rows.bind(committed);
  const { outgoing } = slowRequest(site, alice, "GET", `/documents/${id}/content`);
  const left = new Promise((resolve) => {
    const spy = vi.spyOn(committed, "rows").mockImplementation(async (query) => {
      if (!query.sql.includes('"Chunk"')) return rows(query);
      spy.mockRestore();
      // Before the first byte. The round trip lets the server notice.
      outgoing.destroy();
      await must(alice.call("documents.list"));
      return rows(query).finally(resolve);
    });
  });
  await left;

  await site.core.journal.write(({ db }) => db.chunk.deleteMany({ where: { index: 1 } }));
  await expect(alice.read(id)).rejects.toThrow();
  const errors = () => site.logs.filter(({ level }) => level === "error");
  await expect
    .poll(errors)
    .toMatchObject([{ err: { message: expect.stringMatching(/lacks its chunk 1/) } }]);
});

test("an upload that is cut off, refused or a repeat gives its room back at once", async () => {
  const { site, alice, id, take } = await openOffice({ DOORPLATE_DRAFT_QUOTA: "1KiB" });
  const chunks = () => site.core.journal.database.read.chunk.count();
  const { outgoing } = slowRequest(site, alice, "POST", "/documents?name=half");
  outgoing.write(Buffer.alloc(20 * CHUNK));
  await expect.poll(chunks).toBeGreaterThan(18);
  outgoing.destroy();
  await expect.poll(chunks).toBe(1);
  expect((await alice.call("documents.list")).documents).toMatchObject([{ id }]);

  const { token } = await must(take(alice));
  const bytes = randomBytes(5 * CHUNK);
  expect((await alice.save(id, bytes, { token, baseVersion: 7 })).code).toBe("stale_version");
  expect(await chunks()).toBe(1);
  for (const attempt of ["first", "repeat"]) {
    await must(alice.save(id, bytes, { token, baseVersion: 1, requestId: "once" }));
    expect(await chunks(), attempt).toBe(6);
  }
});

test("a large draft that is replaced goes at the next pruning, unless it is being downloaded", async () => {
  const { site, alice, id } = await openOffice(noSweep);
  const contents = () => site.core.journal.database.read.content.count();
  const route = `/drafts/${"d".repeat(20)}/content`;
  async function autosave() {
    const body = randomBytes(17 * CHUNK);
    const query = `documentId=${id}&baseVersion=1`;
    await must(alice.fetch(`${route}?${query}`, { method: "PUT", body }).then(replyOf));
    await site.prune();
    return body;
  }
  await autosave();
  const second = await autosave();
  expect(await contents()).toBe(2);
  const download = await alice.fetch(route);
  await autosave();
  expect(await contents()).toBe(3);
  expect(second.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
  site.skipTime(2 * HOUR);
  await site.prune();
  expect(await contents()).toBe(2);
});

test("an upload that was pruned while it stalled is refused, not stored with a hole", async () => {
  const { site, alice } = await openOffice();
  const { outgoing, reply } = slowRequest(site, alice, "POST", "/documents?name=slow");
  outgoing.write(Buffer.alloc(CHUNK));
  await expect.poll(() => site.core.journal.database.read.chunk.count()).toBe(2);
  site.skipTime(2 * HOUR);
  await site.prune();
  outgoing.end("rest");
  expect(await reply).toMatchObject({
    code: "unavailable",
    detail: expect.stringContaining("stalled"),
  });
});
