import { must } from "./caller.ts";
export const LOCKINFO = `<?xml version="1.0"?><lockinfo xmlns="DAV:"><lockscope><exclusive/></lockscope>
  <locktype><write/></locktype><owner>whatever the program says</owner></lockinfo>`;

/** An office program at an edit link, which remembers its lock's token. Each step gives a status. */
export function programAt(url, agent = "Microsoft Office Word 2014") {
  const send = (method, headers = {}, body?) =>
    fetch(url, {
      method,
      body,
      duplex: "half",
      // Office sends this empty credential unasked.
      headers: { "user-agent": agent, authorization: "Bearer", ...headers },
    });
  const condition = () => (program.token ? { if: `(${program.token})` } : {});
  const program = {
    url,
    send,
    token: undefined,
    /** The response to the latest LOCK. */
    granted: undefined,
    async lock(timeout = "Second-3600") {
      program.granted = await send("LOCK", { timeout }, LOCKINFO);
      program.token = program.granted.headers.get("lock-token") ?? program.token;
      return program.granted.status;
    },
    refresh: async () => (await send("LOCK", condition())).status,
    unlock: async () => (await send("UNLOCK", { "lock-token": program.token })).status,
    save: async (body) => (await send("PUT", condition(), body)).status,
    read: async () => (await send("GET")).text(),
    describe: async (body?) => (await send("PROPFIND", { depth: "0" }, body)).text(),
  };
  return program;
}

/** A program on a new link of this person's. */
export const openIn = async (person, id, agent?) =>
  programAt((await must(person.call("documents.link", { id }))).url, agent);
