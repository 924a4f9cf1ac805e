// Small stand-ins for Collabora and ONLYOFFICE, whose documents are plain text. Each locks, saves and
// takes a refusal as its product's source code does. Neither product itself has been run.
import { randomUUID } from "node:crypto";
import express from "express";
import { must } from "./caller.ts";
import { startEditor } from "./wopi.ts";

const habits = {
  collabora: {
    headers: "x-cool-wopi",
    lockIdFor: () => `cool-lock${randomUUID().slice(0, 8)}`,
    refresh: (wopi, lockId) => wopi.lock(lockId),
    locksAfterLoading: true,
    takesOrders: true,
  },
  onlyoffice: {
    headers: "x-lool-wopi",
    lockIdFor: (wopiSrc) => wopiSrc.split("/").at(-1),
    refresh: (wopi, lockId) => wopi.refresh(lockId),
    template: "A template.",
    /** A refused last save is loaded in place of the file at the next opening. */
    forgets: true,
  },
};

/** The editor's page. Like the real ones, it says nothing until the host has greeted it. */
function editorPage({ takesOrders, text, writes, info, key }) {
  const [box, status] = ["textarea", "output"].map((tag) => document.querySelector(tag));
  const [save, overwrite, close] = document.querySelectorAll("button");
  const tell = (MessageId, Values = {}) =>
    parent.postMessage(JSON.stringify({ MessageId, Values }), info.PostMessageOrigin);
  let asked = Promise.resolve();
  const ask = (what, body = "") =>
    (asked = asked.then(async () =>
      (await fetch(`/sessions/${key}/${what}`, { method: "POST", body })).text(),
    ));
  async function store(how) {
    status.value = await ask(how);
    overwrite.hidden = !takesOrders || status.value !== "409";
  }
  box.oninput = () => ask("type", box.value).then(() => (status.value = "typed"));
  save.onclick = () => store("save");
  overwrite.onclick = () => store("overwrite");
  close.onclick = () => tell("UI_Close");
  close.hidden = !info.ClosePostMessage;
  Object.assign(window, { tell, heard: [] });

  const connected = new Promise(
    (resolve) => (new EventSource(`/sessions/${key}`).onopen = resolve),
  );
  addEventListener("message", async ({ data, origin }) => {
    if (origin !== info.PostMessageOrigin) return;
    const { MessageId, Values } = JSON.parse(data);
    window.heard.push({ MessageId, Values });
    if (MessageId === "Host_PostmessageReady") {
      await connected;
      tell("App_LoadingStatus", takesOrders ? { Status: "Document_Loaded" } : {});
      if (box.hidden) Object.assign(box, { value: text, readOnly: !writes, hidden: false });
    } else if (MessageId === "Action_Save" && takesOrders) {
      await store("save");
      if (Values.Notify) tell("Action_Save_Resp");
    }
  });
}

const html = (state) => `<!doctype html><html lang="en"><title>Stand-in</title><main>
  <textarea aria-label="Document" rows="12" cols="30" hidden></textarea>
  <p><button>Save</button><button hidden>Overwrite</button><button>Close</button> <output></output></main>
  <script>(${editorPage})(${JSON.stringify(state).replaceAll("<", "\\u003c")})</script>`;

/** `kind` is "collabora" or "onlyoffice". */
export async function startStandIn(kind, options?) {
  const editor = await startEditor(kind, options);
  const habit = habits[kind];
  /** By WOPISrc, as in both products. */
  const sessions = new Map();
  const forgotten = new Map();
  let beforeExit = Promise.resolve();
  let queue = Promise.resolve();
  function inTurn(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  async function save(session, { exit = false, auto = false, forced = false } = {}) {
    const { wopi, lockId, text } = session;
    if (!session.writes || text === session.stored) return 200;
    const reply = await wopi.put(lockId, text, {
      [`${habit.headers}-isautosave`]: String(auto),
      [`${habit.headers}-isexitsave`]: String(exit),
      ...(!forced && { [`${habit.headers}-timestamp`]: session.modifiedAt }),
    });
    if (reply.ok) {
      Object.assign(session, { stored: text, modifiedAt: (await reply.json()).LastModifiedTime });
    } else if (exit && habit.forgets) forgotten.set(wopi.wopiSrc, text);
    return reply.status;
  }

  async function load(wopi, info, mayEdit) {
    const lockId = habit.lockIdFor(wopi.wopiSrc);
    const lock = async () => mayEdit && (await wopi.lock(lockId)).ok;
    if (mayEdit && info.Size === 0 && habit.template)
      await must(wopi.put(undefined, habit.template));
    const early = !habit.locksAfterLoading && (await lock());
    const stored = await wopi.read();
    const writes = habit.locksAfterLoading ? await lock() : early;
    const text = forgotten.get(wopi.wopiSrc) ?? stored;
    const modifiedAt = info.LastModifiedTime;
    return { key: randomUUID(), wopi, lockId, writes, stored, text, modifiedAt, tabs: 0 };
  }

  async function exit(session) {
    if (session.tabs > 0 || sessions.get(session.wopi.wopiSrc) !== session) return;
    sessions.delete(session.wopi.wopiSrc);
    await save(session, { exit: true });
    if (session.writes) return session.wopi.unlock(session.lockId);
  }

  const { app } = editor;
  const pages = ["/browser/:build/cool.html", "/hosting/wopi/word/:action"];
  app.post(pages, express.urlencoded(), ({ query, params, body }, response) =>
    inTurn(async () => {
      if (!(Number(body.access_token_ttl) > Date.now())) throw new Error("The token has run out.");
      const wopi = editor.clientFor({ wopiSrc: query.WOPISrc, accessToken: body.access_token });
      const info = await wopi.info();
      const joined = sessions.get(wopi.wopiSrc);
      if (joined?.writes && !habit.locksAfterLoading) await must(wopi.lock(joined.lockId));
      const session =
        joined ?? (await load(wopi, info, info.UserCanWrite && params.action !== "view"));
      sessions.set(wopi.wopiSrc, session);
      session.tabs++;
      const { key, text, writes } = session;
      response.send(html({ takesOrders: habit.takesOrders, key, text, writes, info }));
    }).catch((error) => response.status(502).type("text").send(error.message)),
  );

  const sessionOf = ({ params }) => [...sessions.values()].find(({ key }) => key === params.key);
  app.get("/sessions/:key", (request, response) => {
    const session = sessionOf(request);
    response.type("text/event-stream").flushHeaders();
    response.on("close", () => {
      if (!session) return;
      session.tabs--;
      // At a test's end, the host may be gone.
      beforeExit.then(() => inTurn(() => exit(session))).catch(() => {});
    });
  });
  app.post("/sessions/:key/:what", express.text(), (request, response) =>
    inTurn(async () => {
      const [session, { what }] = [sessionOf(request), request.params];
      if (what === "type") session.text = request.body;
      response.send(
        what === "type" ? "" : `${await save(session, { forced: what === "overwrite" })}`,
      );
    }),
  );

  const forWriters = (work) =>
    inTurn(() => Promise.all([...sessions.values()].filter(({ writes }) => writes).map(work)));
  return Object.assign(editor, {
    /** What their timers would do. Each gives the statuses. */
    autosave: () => forWriters((session) => save(session, { auto: true })),
    refresh: () =>
      forWriters(async ({ wopi, lockId }) => (await habit.refresh(wopi, lockId)).status),
    /** Stretches the seconds between a tab's closing and the last save, until the result is called. */
    delayExit() {
      let goOn;
      beforeExit = new Promise((resolve) => (goOn = resolve));
      return goOn;
    },
  });
}
