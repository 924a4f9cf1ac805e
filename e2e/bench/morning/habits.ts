// What people do in a morning. `office` has `documents`, `sharing` and `pause`, which is false once it is over.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { randomId } from "../../../client/random-id.ts";
import { accessOf, CONTENT, numberOf, PEOPLE } from "../archive.ts";

const MOVE_ON_MS = 20_000;
/** As in web/drafts/store.ts. */
const AUTOSAVE_MS = 1500;
const SAVE_MS = 20_000;
const PAGE = 50;
const UPLOAD_BYTES = 100_000;

export const LISTS = [
  "files by name",
  "all files by date",
  "search for a word",
  "search for a number",
  "tasks",
];

async function fullPage(tab, what, query, folders?) {
  assert.equal((await tab.showList(what, query, folders)).length, PAGE, `${what} fills a page`);
}
const byName = (tab) => fullPage(tab, "files by name", { view: "top", sort: "name" }, {});
const byDate = (tab) => fullPage(tab, "all files by date", { view: "all" });
/** Half of the people keep the list that every save reorders. */
const files = (tab) => (tab.person % 2 ? byName : byDate)(tab);
const searching = (search) => [{ search }, { view: "all", search }];

async function rowsOf(tab) {
  if (!tab.rows?.length) await files(tab);
  return tab.rows;
}

/** Each with how many of a hundred moves it is. Five people in six are left looking at a list. */
const moves = [
  [28, files],
  [
    11,
    (tab, random) =>
      fullPage(tab, "search for a word", ...searching(random.pick(["contract", "合同"]))),
  ],
  [
    11,
    async function searchNumber(tab, random, { documents }) {
      const n = tab.person + PEOPLE * random.between(0, documents / PEOPLE - 1);
      const rows = await tab.showList("search for a number", ...searching(numberOf(n)));
      assert.deepEqual(
        rows.map(({ id }) => id),
        [`d${n}`],
      );
    },
  ],
  [12, async (tab, random) => tab.showDocument(random.pick(await rowsOf(tab)).id)],
  [7, (tab) => tab.showInbox()],
  [
    8,
    async function moveStep(tab, random) {
      const tasks = await tab.showList("tasks", { view: "tasks" });
      if (tasks.length === 0) return;
      await tab.showDocument(random.pick(tasks).id);
      const { id, version, workflow } = tab.document;
      const move = { id, version, position: workflow.position, comment: "See clause 4." };
      await tab.write(workflow.current === 0 ? "steps.submit" : "steps.return", move);
      tab.refresh();
      await tab.showList("tasks", { view: "tasks" });
    },
  ],
  [
    9,
    async function download(tab, random, { documents }) {
      await rowsOf(tab);
      // Not from the first round, whose files are being typed in.
      const n = tab.person + PEOPLE * random.between(1, documents / PEOPLE - 1);
      const bytes = await tab.send("download", "GET", `/documents/d${n}/content`);
      assert.ok(bytes.equals(CONTENT), "a download is the document");
    },
  ],
  [
    7,
    async function upload(tab, random, { sharing }) {
      await rowsOf(tab);
      const name = `扫描件 Scan ${random.between(1, 1e9)}.pdf`;
      // The dialog looks for a namesake.
      await tab.connection.call("documents.list", { view: "top", name, limit: 2 });
      await tab.send("upload", "POST", "/documents", {
        query: { name, access: JSON.stringify(accessOf(tab.person, sharing)) },
        headers: { "idempotency-key": randomId() },
        body: randomBytes(UPLOAD_BYTES),
      });
    },
  ],
  [
    7,
    // No page does this, but a person's own script may.
    async function readLog(tab) {
      const { events } = await tab.connection.call("events.list", { after: 0 });
      assert.ok(events.length > 0, "the log has events from its start");
    },
  ],
].flatMap(([share, move]) => Array(share).fill(move));

export const browsing = {
  arrive: files,
  async work(tab, random, office) {
    let waitMs = random.between(0, MOVE_ON_MS);
    while (await office.pause(waitMs)) {
      await random.pick(moves)(tab, random, office);
      waitMs = random.between(0.75 * MOVE_ON_MS, 1.25 * MOVE_ON_MS);
    }
  },
};

/** Never stops typing, so the page autosaves as often as it can. */
export const typing = {
  async arrive(tab) {
    await tab.showDocument(`d${tab.person}`);
    assert.ok(await tab.editor.edit(), "the typist gets the lock");
  },
  async work(tab, random, office) {
    const { editor, userId } = tab;
    const documentId = tab.document.id;
    let [body, draftId] = [CONTENT, randomId()];
    let saveAt = performance.now() + random.between(0, SAVE_MS);

    async function store({ token, baseVersion }) {
      const query = { baseVersion, draftId };
      const headers = { "lock-token": token, "idempotency-key": randomId() };
      const route = `/documents/${documentId}/content`;
      return JSON.parse(await tab.send("save", "PUT", route, { query, headers, body }));
    }

    let waitMs = random.between(0, AUTOSAVE_MS);
    while (await office.pause(waitMs)) {
      const startedAt = performance.now();
      body = Buffer.concat([body, Buffer.from(`${userId} adds ${randomId()}\n`)]);
      if (startedAt < saveAt) {
        const { baseVersion } = editor.state;
        const query = { documentId, baseVersion, userId, typedAt: Date.now() };
        await tab.send("autosave", "PUT", `/drafts/${draftId}/content`, { query, body });
      } else {
        await editor.save(store);
        tab.refresh();
        draftId = randomId();
        saveAt += SAVE_MS;
      }
      assert.equal(editor.state.phase, "editing");
      waitMs = Math.max(0, startedAt + AUTOSAVE_MS - performance.now());
    }
  },
};
