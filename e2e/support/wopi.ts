// The editor's side of WOPI, written from Microsoft's documentation, and sharing no code with the host.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import express from "express";
import { must } from "./caller.ts";

const spareKeys = [];
/** Making one is slow, so all tests share them. */
export const keyNumber = (n) =>
  (spareKeys[n] ??= generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey);

export const ticksOf = (ms) => (BigInt(ms) + 62_135_596_800_000n) * 10_000n;

export function proofOf(key, url, ticks) {
  const hex = (text) => Buffer.from(text).toString("hex");
  const token = new URL(url).searchParams.get("access_token");
  const signed = [hex(token), hex(url.toUpperCase()), ticks.toString(16).padStart(16, "0")]
    .map((part) => (part.length / 2).toString(16).padStart(8, "0") + part)
    .join("");
  return sign("sha256", Buffer.from(signed, "hex"), key).toString("base64");
}

/** The calls of an editor that was given this opening. Each gives the response. */
export function wopiClient({ wopiSrc, accessToken }, proofs?) {
  function send(method, path, headers = {}, body?) {
    const url = `${wopiSrc}${path}?access_token=${accessToken}&access_token_ttl=0`;
    return fetch(url, { method, body, duplex: "half", headers: { ...proofs?.(url), ...headers } });
  }
  const post = (override, lockId?, more?) =>
    send("POST", "", { "x-wopi-override": override, ...naming(lockId), ...more });
  const naming = (lockId) => (lockId === undefined ? {} : { "x-wopi-lock": lockId });
  return {
    send,
    post,
    info: async () => (await must(send("GET", ""))).json(),
    read: async () => (await must(send("GET", "/contents"))).text(),
    lock: (lockId) => post("LOCK", lockId),
    relock: (oldId, newId) => post("LOCK", newId, { "x-wopi-oldlock": oldId }),
    refresh: (lockId) => post("REFRESH_LOCK", lockId),
    unlock: (lockId) => post("UNLOCK", lockId),
    getLock: () => post("GET_LOCK"),
    put: (lockId, body, more?) =>
      send("POST", "/contents", { "x-wopi-override": "PUT", ...naming(lockId), ...more }, body),
  };
}

const EDITED = ["docx", "xlsx", "pptx", "txt", "wopitest"];
const ODS = "application/vnd.oasis.opendocument.spreadsheet";
const PLACEHOLDERS =
  "&lt;rs=DC_LLCC&amp;&gt;&lt;ui=UI_LLCC&amp;&gt;&lt;wopisrc=WOPI_SOURCE&amp;&gt;";

// Both name an origin that no browser reaches, as an editor behind a proxy may.
const apps = {
  collabora() {
    const action = (name, ext) =>
      `<action default="true" ext="${ext}" name="${name}" urlsrc="https://inside.invalid/browser/0a1b2c/cool.html?"/>`;
    const actions = [...EDITED.map((ext) => action("edit", ext)), action("view", "wps")];
    return `<app name="writer">${actions.join("")}</app><app name="${ODS}">${action("edit", "")}</app>`;
  },
  onlyoffice() {
    const action = (name, ext) =>
      `<action name="${name}" ext="${ext}" urlsrc="https://inside.invalid/hosting/wopi/word/${name}?${PLACEHOLDERS}"/>`;
    const both = (ext) => action("view", ext) + action("edit", ext);
    const actions = [...EDITED.map(both), action("view", "wps")];
    return `<app name="Word">${actions.join("")}</app><app name="${ODS}">${both("")}</app>`;
  },
};

function proofKeyOf([key, oldKey = key]) {
  if (!key) return "";
  const attributes = Object.entries({ "": key, old: oldKey }).map(([age, one]) => {
    const { n, e } = one.export({ format: "jwk" });
    const base64 = (part) => Buffer.from(part, "base64url").toString("base64");
    return `${age}modulus="${base64(n)}" ${age}exponent="${base64(e)}"`;
  });
  return `<proof-key ${attributes.join(" ")}/>`;
}

/** A server with the discovery of "collabora" or "onlyoffice". A test may change `keys` and `answer`. */
export async function startEditor(kind = "collabora", { keys = [] } = {}) {
  const app = express();
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  function proofs(called) {
    if (editor.keys.length === 0) return {};
    const [key, oldKey = key] = editor.keys;
    const ticks = ticksOf(Date.now());
    return {
      "x-wopi-timestamp": String(ticks),
      "x-wopi-proof": proofOf(key, called, ticks),
      "x-wopi-proofold": proofOf(oldKey, called, ticks),
    };
  }
  const editor = {
    app,
    url,
    settings: { DOORPLATE_WOPI_URL: url },
    /** The current one, then the old one. */
    keys,
    /** In place of the discovery: `[status, body]`. */
    answer: undefined,
    discoveries: 0,
    proofs,
    clientFor: (opening) => ({ ...opening, ...wopiClient(opening, proofs) }),
    /** A new sitting of this person's. */
    open: async (person, id, more = {}) =>
      editor.clientFor(await must(person.call("documents.wopi", { id, ...more }))),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  app.get("/hosting/discovery", (_, response) => {
    editor.discoveries++;
    const zone = `<net-zone name="external-http">${apps[kind]()}</net-zone>`;
    const xml = `<?xml version="1.0"?><wopi-discovery>${zone}${proofKeyOf(editor.keys)}</wopi-discovery>`;
    const [status, body] = editor.answer ?? [200, xml];
    response.writeHead(status, { "content-type": "text/xml" }).end(body);
  });
  return editor;
}
