import { must } from "./caller.ts";
import { LOCKINFO } from "./webdav.ts";

export const basic = (username, password) => `Basic ${btoa(`${username}:${password}`)}`;

const WIN32 = `<propertyupdate xmlns="DAV:"><set><prop><Win32LastModifiedTime
  xmlns="urn:schemas-microsoft-com:">Wed, 01 Jan 2025 00:00:00 GMT</Win32LastModifiedTime></prop></set></propertyupdate>`;

/** A new device of this person's, in one folder. Like Windows, it shows each file's token wherever that goes. */
export async function connect(person, folder = "", agent = "Microsoft-WebDAV-MiniRedir/10.0") {
  const drive = await must(person.call("drives.add", { label: "Office PC" }));
  const urlOf = (name) => drive.url + (folder + name).split("/").map(encodeURIComponent).join("/");
  const authorization = basic(drive.username, drive.password);
  const tokens = new Map();
  const etags = new Map();
  const send = (method, name, headers = {}, body?) =>
    fetch(urlOf(name), {
      method,
      body,
      headers: { authorization, "user-agent": agent, ...headers },
    });
  async function status(method, name, headers = {}, body?) {
    const token = tokens.has(name) && { if: `(${tokens.get(name)})` };
    const response = await send(method, name, { ...token, ...headers }, body);
    await response.arrayBuffer();
    return response.status;
  }
  return {
    ...drive,
    send,
    status,
    read: async (name) => (await send("GET", name)).text(),
    get: (name) => status("GET", name),
    /** The next PUT is on condition that the file is still as it is now. */
    async head(name) {
      const response = await send("HEAD", name);
      etags.set(name, { "if-match": response.headers.get("etag") });
      return response.status;
    },
    put: (name, body = "") =>
      status("PUT", name, etags.get(name), body).finally(() => etags.delete(name)),
    mkcol: (name) => status("MKCOL", name),
    touch: (name) => status("PROPPATCH", name, {}, WIN32),
    refresh: (name) => status("LOCK", name),
    copy: (name, to) => status("COPY", name, { destination: urlOf(to) }),
    async move(name, to) {
      const result = await status("MOVE", name, { destination: urlOf(to) });
      if (result < 300 && tokens.has(name)) tokens.set(to, tokens.get(name)).delete(name);
      return result;
    },
    /** davfs2's move: it shows the tokens of both files, and keeps the target's. */
    replace(name, to) {
      const shown = [to, name].filter((one) => tokens.has(one));
      const lists = shown.map((one) => `<${urlOf(one)}> (${tokens.get(one)})`);
      tokens.delete(name);
      return status("MOVE", name, { destination: urlOf(to), if: lists.join(" ") });
    },
    delete: (name) => status("DELETE", name).finally(() => tokens.delete(name)),
    async lock(name) {
      const response = await send("LOCK", name, {}, LOCKINFO);
      if (response.ok) tokens.set(name, response.headers.get("lock-token"));
      await response.arrayBuffer();
      return response.status;
    },
    unlock: (name) =>
      status("UNLOCK", name, { "lock-token": tokens.get(name) }).finally(() => tokens.delete(name)),
    async list(name = "") {
      const xml = await (await must(send("PROPFIND", name, { depth: "1" }))).text();
      const hrefs = [...xml.matchAll(/<D:response><D:href>[^<]*\/([^/<]+\/?)</g)].slice(1);
      return hrefs.map(([, last]) => decodeURIComponent(last)).sort();
    },
  };
}
