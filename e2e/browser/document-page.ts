import { readFileSync } from "node:fs";
import { must } from "../support/caller.ts";
import { test as base, expect } from "./fixtures.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** The parts of a document's page. */
export function partsOf(page) {
  const banner = page.getByRole("region", { name: "Who has this file" });
  const text = page.getByRole("textbox", { name: /^Text of/ });
  const dialog = page.getByRole("dialog");
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  return {
    page,
    banner,
    text,
    dialog,
    button,
    content: page.getByRole("region", { name: "Content" }),
    drafts: page.getByRole("region", { name: "Your drafts" }),
    versions: page.getByRole("region", { name: "Versions" }),
    click: (name) => button(name).click(),
    confirm: (name) => button(name, dialog).click(),
    expectWritable: () => expect(text).toHaveAttribute("contenteditable", "true"),
    expectReadOnly: () => expect(text).toHaveAttribute("aria-readonly", "true"),

    /** Types at the end of the text. */
    async type(words) {
      await this.expectWritable();
      await text.press("ControlOrMeta+End");
      await page.keyboard.insertText(words);
    },
    async save(version) {
      await button("Save").click();
      await expect(this.content).toContainText(`Saved as version ${version}`);
    },
    async download(click) {
      const [download] = await Promise.all([page.waitForEvent("download"), click()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
    /** Drags a file from the desktop to the page. */
    async drop(name, content, options = {}) {
      const dataTransfer = await page.evaluateHandle(
        ([name, content, options]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([content], name, options));
          return transfer;
        },
        [name, content, options],
      );
      await expect(page.getByText("Drop the changed file here")).toBeVisible();
      await page.dispatchEvent("main", "drop", { dataTransfer });
    },
  };
}

export const test = base.extend({
  alice: async ({ site }, use) => use(await site.person("alice", { name: "Alice Chen" })),
  bo: async ({ site }, use) => use(await site.person("bo", { name: "Bo Wang" })),
  admin: async ({ site }, use) => use(await site.person("mo", { name: "Mo Lee", admin: true })),

  /** The id of a text file that says "First line." */
  id: async ({ alice }, use) => use((await must(alice.upload("notes.txt", "First line."))).id),

  /** `await open(alice, id)` gives the parts of the page, read-only, in a browser of its own. */
  open: async ({ signIn }, use) => {
    await use(async (person, path, options) => {
      const page = await signIn(person, options);
      await page.goto(`/documents/${path}`);
      return partsOf(page);
    });
  },

  /** The same, once it can be typed in. */
  edit: async ({ open }, use) => {
    await use(async (person, id, options) => {
      const parts = await open(person, `${id}?edit`, options);
      await parts.expectWritable();
      return parts;
    });
  },
});

export const lockOn = async (person, id) =>
  (await must(person.call("locks.status", { fileIds: [id] }))).files[0].lock;

export async function forceUnlock(admin, id, reason = "Needed for the audit") {
  const { fence } = await lockOn(admin, id);
  expect(await admin.call("locks.break", { fileId: id, fence, reason })).toMatchObject({
    ok: true,
  });
}

/** Takes the free file, saves and lets go. */
export async function saveAs(person, id, content, comment = "") {
  const { token, version } = await must(person.call("locks.acquire", { fileId: id }));
  const query = { token, baseVersion: version, release: true, ...(comment && { comment }) };
  expect(await person.save(id, content, query)).toMatchObject({ ok: true });
}

/** The text of each of a person's drafts on the server. */
export async function draftsOf(person) {
  const { drafts } = await must(person.call("drafts.list"));
  const read = async ({ id }) => (await person.fetch(`/drafts/${id}/content?preview=true`)).text();
  return Promise.all(drafts.map(read));
}

export const bytesOf = async (person, id) =>
  Buffer.from(await (await person.fetch(`/documents/${id}/content?preview=true`)).arrayBuffer());

export async function autosave(person, documentId, text, id = "draft-0000000000001") {
  const path = `/drafts/${id}/content?documentId=${documentId}&baseVersion=1`;
  expect((await person.fetch(path, { method: "PUT", body: text })).ok).toBe(true);
}

/** A second tab of the same browser. */
export async function anotherTab({ page }, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return partsOf(tab);
}

/** Lets a request that the page has made reach the server, and gives the page no reply. */
export async function loseReply(route, site) {
  const { pathname, search, origin } = new URL(route.request().url());
  const headers = { ...(await route.request().allHeaders()), host: new URL(origin).host };
  await route.fetch({ url: site.url + pathname + search, headers });
  await route.abort();
}
