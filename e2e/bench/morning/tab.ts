// One person's tab: the web app's own client, sending what the pages under web/ send. Change the two together.
import { Connection } from "../../../client/connection/connection.ts";
import { watchList } from "../../../client/connection/live-list.ts";
import { untilAnswered } from "../../../client/connection/until-answered.ts";
import { Editor } from "../../../client/editor/editor.ts";
import { httpTo } from "../http.ts";
import { keyOf } from "../seed.ts";

// The editor listens for its page's waking and closing, and this page does neither.
globalThis.addEventListener ??= () => {};

const ignore = () => {};

export class Tab {
  /** The rows of the list on screen, if one is. */
  rows;
  /** The document on screen, if one is. */
  document;
  editor;
  #tally;
  #http;
  #frame = [
    ["session.get", {}],
    ["inbox.list", { limit: 1 }],
  ];
  /** The commands whose results the page shows, with what it does on each answer. */
  #shown = [];
  #stops = [];

  constructor(url, person, tally) {
    this.person = person;
    this.userId = `p${person}`;
    this.#tally = tally;
    this.#http = httpTo(url, keyOf(person));
    this.connection = new Connection({ url, key: keyOf(person) });
    const call = this.connection.call.bind(this.connection);
    // Here, so that the client's own calls are timed too, and none of their failures is swallowed.
    this.connection.call = (name, body) => tally.time(name, () => call(name, body));
    this.connection.onStatus((status) => {
      if (["offline", "refused"].includes(status)) tally.fail("A socket", new Error(status));
    });
    this.connection.on("inbox.changed", () => this.refresh("inbox.list"));
  }

  openApp() {
    return this.#read(this.#frame);
  }

  /** Reads the named results on screen again, or all of them, as a page does after its own command. */
  refresh(...names) {
    const all = [...this.#frame, ...this.#shown];
    this.#read(all.filter(([name]) => names.length === 0 || names.includes(name))).catch(ignore);
  }

  write(name, body) {
    const { connection } = this;
    return untilAnswered(connection, (requestId) => connection.call(name, { ...body, requestId }));
  }

  send(what, method, route, options?) {
    return this.#tally.time(what, () => this.#http(method, route, options));
  }

  /** Timed until its rows are there. */
  showList(what, query, folders?) {
    this.#leave();
    const show = (resolve, reject) => {
      const onPage = ({ documents }) => {
        if (this.rows && this.#tally.counting) this.#tally.listChanges++;
        resolve((this.rows = documents));
      };
      this.#stops.push(watchList(this.connection, query, { onPage, onError: reject }));
    };
    this.#shown = folders ? [["folders.list", folders]] : [];
    const both = () => Promise.all([new Promise(show), this.#read(this.#shown)]);
    return this.#tally.time(what, async () => (await both())[0]);
  }

  async showInbox() {
    this.#leave();
    this.#shown = [["inbox.list", {}]];
    const [{ events, unread }] = await this.#tally.time("inbox", () => this.#read(this.#shown));
    if (unread > 0) await this.write("inbox.read", { through: events[0].revision });
  }

  /** Timed until the page has its content, lock, versions, drafts and timeline. */
  showDocument(id) {
    this.#leave();
    return this.#tally.time("open", async () => {
      const { connection, userId } = this;
      const document = (this.document = await connection.call("documents.get", { id }));
      const follow = (latest) => {
        if (this.document?.id !== id) return;
        if (latest.version > this.document.version) this.#preview(latest).catch(ignore);
        this.document = latest;
      };
      this.#shown = [
        ["documents.get", { id }, follow],
        ["versions.list", { id, limit: 8 }],
        ["drafts.list", { documentId: id }],
        ["documents.timeline", { id, limit: 10 }],
      ];
      this.editor = new Editor(connection, { fileId: id, userId, baseVersion: document.version });
      const watched = new Promise((resolve) => {
        const onUpdate = () => resolve(this.refresh(...this.#shown.map(([name]) => name)));
        this.#stops.push(this.editor.attach(), connection.watch(id, onUpdate));
      });
      // The list of drafts hears of it, and so does the text.
      const relist = () => this.refresh("drafts.list");
      this.#stops.push(
        connection.on("drafts.changed", relist),
        connection.on("drafts.changed", relist),
      );
      await Promise.all([watched, this.#read(this.#shown.slice(1)), this.#preview(document)]);
    });
  }

  #preview({ id, version }) {
    const query = { version, preview: true };
    return this.send("preview", "GET", `/documents/${id}/content`, { query });
  }

  #read(results) {
    return Promise.all(
      results.map(async ([name, body, onAnswer]) => {
        const answer = await this.connection.call(name, body);
        onAnswer?.(answer);
        return answer;
      }),
    );
  }

  #leave() {
    for (const stop of this.#stops.splice(0)) stop();
    this.#shown = [];
    this.rows = this.document = this.editor = undefined;
  }
}
