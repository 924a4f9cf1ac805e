import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { buffer } from "node:stream/consumers";
import { startLibreOffice } from "../libreoffice/desktop.ts";
import { docx, paragraph, textIn, xlsx } from "../support/office-files.ts";
import { must } from "../support/caller.ts";
import { restartSlowly } from "../support/draining.ts";
import { forceUnlock, HOUR, lockOn, saveAs, test as base } from "./document-page.ts";
import { expect } from "./fixtures.ts";
import { clickOpenIn } from "./launch.ts";

// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
async function aDesktop({}, use) {
  const desktop = await startLibreOffice();
  await use(desktop);
  await desktop.kill();
}

const test = base.extend({ office: [aDesktop, { scope: "worker" }], otherOffice: aDesktop });
// In one worker, so that LibreOffice starts once for all of them.
test.describe.configure({ mode: "default", timeout: 180_000 });

const linkOf = async (person, id) => (await must(person.call("documents.link", { id }))).url;
const stored = async (person, id, query = "") =>
  textIn(await person.fetch(`/documents/${id}/content?preview=true${query}`));

/**
 * The link, through a proxy that awaits `before` each request. It tells a program 32 s for a lock's
 * 180, so that LibreOffice, which refreshes 30 s before the end, does so in two.
 */
async function proxied(link, before) {
  const proxy = createServer(async (request, response) => {
    const { method, headers, url } = request;
    await before(request);
    const onward = forward(new URL(url, link), { method, headers, agent: false }, async (reply) => {
      const body = (await buffer(reply)).toString("latin1").replace("Second-180", "Second-032");
      response.writeHead(reply.statusCode, reply.headers).end(body, "latin1");
    });
    request.pipe(onward.on("error", () => response.writeHead(502).end()));
    response.on("close", () => proxy.emit("answered", response));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { href } = Object.assign(new URL(link), { port: proxy.address().port });
  return { href, proxy, close: () => proxy.close().closeAllConnections() };
}

async function draftTexts(person) {
  const { drafts } = await must(person.call("drafts.list"));
  return Promise.all(
    drafts.map(async ({ id }) => textIn(await person.fetch(`/drafts/${id}/content`))),
  );
}

for (const [name, make] of [
  ["合同（终稿）v2.docx", (text) => docx(paragraph(text))],
  [`${"二〇二七年度预算".repeat(20)} 100%.xlsx`, (text) => xlsx({ Sheet1: [[text]] })],
]) {
  test(`a ${name.slice(-5)} with a Chinese name opens, saves twice and closes`, async ({
    office,
    alice,
  }) => {
    const { id } = await must(alice.upload(name, await make("初稿")));
    const window = await office.open(await linkOf(alice, id));
    expect(window).toMatchObject({ text: "初稿", readOnly: false });
    expect([await window.save("二稿"), await window.save("三稿")]).toEqual([true, true]);
    expect(await lockOn(alice, id)).toMatchObject({ kind: "edit", via: "LibreOffice" });
    await window.close();
    expect(await alice.call("documents.get", { id })).toMatchObject({
      name,
      version: 3,
      lock: null,
    });
    expect([await stored(alice, id, "&version=2"), await stored(alice, id)]).toEqual([
      "二稿",
      "三稿",
    ]);
  });
}

test("a second person gets read-only and the holder's name, while a browser shows the banner", async ({
  site,
  office,
  otherOffice,
  bo,
  open,
}) => {
  const holder = await site.person("zhang", { name: "张伟" });
  const { id } = await must(holder.upload("合同.docx", docx(paragraph("初稿"))));
  const { banner } = await open(bo, id);
  const first = await otherOffice.open(await linkOf(holder, id));
  await expect(banner).toContainText("张伟");
  await expect(banner).toContainText("in LibreOffice");

  const second = await office.open(await linkOf(bo, id));
  expect(second).toMatchObject({ text: "初稿", readOnly: true, lockedBy: "张伟" });
  await second.close();
  expect(await first.save("二稿")).toBe(true);
  expect(await stored(bo, id)).toBe("二稿");

  // The holder's program crashes, and they go on at another desk.
  await otherOffice.kill();
  const resumed = await office.open(await linkOf(holder, id));
  expect(await resumed.save("三稿")).toBe(true);
  await resumed.close();
  expect(await stored(bo, id)).toBe("三稿");
  await expect(banner).not.toContainText("张伟");
});

test("after a force-unlock no save gets through, and what was uploaded is in drafts", async ({
  office,
  alice,
  admin,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("初稿"))));
  const url = await linkOf(alice, id);
  const window = await office.open(url);
  await forceUnlock(admin, id);
  for (const text of ["一", "二", "三", "四"]) expect(await window.save(text)).toBe(false);
  await window.close();
  const reopened = await office.open(url);
  expect(reopened.readOnly).toBe(true);
  await reopened.close();

  expect(await alice.call("documents.get", { id })).toMatchObject({ version: 1, lock: null });
  expect(await stored(alice, id)).toBe("初稿");
  expect(await draftTexts(alice)).toContain("一");
});

test("a save after the document is closed to its editor is in their drafts", async ({
  office,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("初稿"))));
  const window = await office.open(await linkOf(bo, id));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  expect(await window.save("二稿")).toBe(false);
  await window.close();
  expect([await stored(alice, id), await draftTexts(bo)]).toEqual(["初稿", ["二稿"]]);
});

test("a save by someone else between the program's GET and its LOCK is not overwritten", async ({
  office,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("初稿"))));
  let overtaking;
  const relay = await proxied(await linkOf(alice, id), async ({ method }) => {
    if (method === "LOCK") await (overtaking ??= saveAs(bo, id, docx(paragraph("王波的修改"))));
  });
  try {
    const window = await office.open(relay.href);
    expect(window).toMatchObject({ text: "初稿", readOnly: true });
    expect(await window.save("基于初稿的修改")).toBe(false);
    await window.close();
  } finally {
    relay.close();
  }
  expect(await alice.call("documents.get", { id })).toMatchObject({ version: 2, lock: null });
  expect(await stored(alice, id)).toBe("王波的修改");
});

test("a lock whose refresh met a restart is held between saves, and a stopping node saves", async ({
  site,
  office,
  alice,
  bo,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("初稿"))));
  let opened = false;
  let restarted;
  const refreshes = [];
  const relay = await proxied(await linkOf(alice, id), async (request) => {
    if (!opened || request.method !== "LOCK") return;
    site.skipTime(150_000);
    await new Promise((stopped) => {
      restarted = site.restart(async () => {
        stopped();
        const [response] = await once(relay.proxy, "answered");
        refreshes.push(response.statusCode);
      });
    });
  });
  try {
    const window = await office.open(relay.href);
    opened = true;
    await expect.poll(() => refreshes, { timeout: 60_000 }).toEqual([502]);
    await restarted;
    site.skipTime(7 * HOUR);
    expect(await bo.call("locks.acquire", { fileId: id })).toMatchObject({ code: "locked" });
    expect(await window.save("二稿")).toBe(true);
    site.skipTime(7 * HOUR);
    const finish = await restartSlowly(site, bo);
    expect(await window.save("三稿")).toBe(true);
    await window.close();
    await finish();
  } finally {
    relay.close();
  }
  expect(refreshes).toEqual([502]);
  expect([await stored(alice, id), await lockOn(alice, id)]).toEqual(["三稿", null]);
});

test("the page's button starts LibreOffice on a checked-out document, which stays checked out", async ({
  site,
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("合同（终稿）.docx", docx(paragraph("初稿"))));
  const { fence } = (await must(alice.call("locks.acquire", { fileId: id, kind: "checkout" })))
    .lock;
  const view = await open(alice, id);
  const launched = await clickOpenIn(view, "LibreOffice");
  // LibreOffice cannot resolve the browser's made-up host name.
  const desktop = await startLibreOffice(launched.replace(/http:\/\/[^/]+/, site.url));
  try {
    const window = await desktop.launched();
    await expect(view.dialog).toBeHidden();
    expect(await window.save("二稿")).toBe(true);
    await window.close();
  } finally {
    await desktop.kill();
  }
  expect(await stored(alice, id)).toBe("二稿");
  expect(await lockOn(alice, id)).toMatchObject({ kind: "checkout", fence });
});
