import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { io } from "socket.io-client";
import { commands } from "../../client/protocol/index.ts";
import { routeOf } from "../../client/protocol/spec.ts";

/** An HTTP response as a socket would acknowledge it. */
export async function replyOf(response) {
  return { ok: response.ok, ...(await response.json()) };
}

/** Throws unless the call succeeds. It may give a reply, a response or an office program's status. */
export async function must(call) {
  const reply = await call;
  if (typeof reply === "number" ? reply < 300 : reply.ok) return reply;
  const said =
    reply instanceof Response ? `${reply.status} ${await reply.text()}` : JSON.stringify(reply);
  throw new Error(`Refused: ${said}`);
}

/** Throws unless the call is refused with this code. */
export async function refused(code, call) {
  const answer = await call;
  const reply = answer instanceof Response ? await replyOf(answer) : answer;
  if (reply.code !== code) throw new Error(`Not refused as ${code}: ${JSON.stringify(reply)}`);
  return reply;
}

/** An upload whose body the test sends piece by piece. */
export function slowRequest(site, caller, method, route, headers = {}) {
  const outgoing = request(`${site.url}/api/v1${route}`, {
    method,
    headers: { authorization: `Bearer ${caller.key}`, ...headers },
  });
  const reply = once(outgoing, "response").then(([response]) => json(response));
  reply.catch(() => {});
  outgoing.on("error", () => {}).flushHeaders();
  return { outgoing, reply };
}

/** Opens a socket that does not reconnect, and records its pushes in `socket.pushes[name]`. */
export async function openSocket(url, options) {
  const { origin, pathname } = new URL(url);
  const socket = io(origin, {
    path: `${pathname.replace(/\/$/, "")}/socket.io`,
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
    ...options,
  });
  const names = [
    "file.changed",
    "file.gone",
    "file.back",
    "list.changed",
    "folders.changed",
    "inbox.changed",
    "drafts.changed",
    "node.stopping",
    "replies",
  ];
  const pushes = Object.fromEntries(names.map((name) => [name, []]));
  socket.onAny((name, payload) => pushes[name].push(payload));
  await new Promise((resolve, reject) => {
    socket.once("connect", resolve).once("connect_error", reject);
    // A line that drops between the transport's handshake and Socket.IO's gives no connect_error.
    socket.once("disconnect", (reason) => reject(new Error(reason)));
  });
  return Object.assign(socket, {
    pushes,
    call: (name, body = {}) => socket.emitWithAck(name, body),
  });
}

/** Someone who calls the server at `url` with a key or a ticket, as an outside program would. */
export function callerAt(url, key, sockets = []) {
  const send = (route, init = {}) =>
    fetch(`${url}/api/v1${route}`, {
      ...init,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...init.headers },
    });

  return {
    key,
    fetch: send,
    /** The same caller, on another node. */
    at: (node) => callerAt(node.url, key, sockets),

    async call(name, body = {}, init = {}) {
      const { method, path } = routeOf(name, commands[name]);
      const route = path.replace(":id", encodeURIComponent(body.id));
      if (method !== "get") {
        return replyOf(
          await send(route, { method: method.toUpperCase(), body: JSON.stringify(body), ...init }),
        );
      }
      const query = new URLSearchParams(Object.entries(body).filter(([, value]) => value != null));
      return replyOf(await send(`${route}?${query}`, init));
    },

    async socket(options) {
      const socket = await openSocket(url, { auth: { token: key }, ...options });
      sockets.push(socket);
      return socket;
    },

    async upload(name, body, access?) {
      const query = new URLSearchParams({
        name,
        ...(access && { access: JSON.stringify(access) }),
      });
      return replyOf(await send(`/documents?${query}`, { method: "POST", body }));
    },

    async uploadTo(folderId, name, body = "", more = {}) {
      const query = new URLSearchParams({ name, folderId, ...more });
      return replyOf(await send(`/documents?${query}`, { method: "POST", body }));
    },

    /** `query` holds baseVersion and the other options of a save. */
    async save(id, body, { token, requestId, ...query }) {
      const headers = {
        ...(token && { "lock-token": token }),
        ...(requestId && { "idempotency-key": requestId }),
      };
      return replyOf(
        await send(`/documents/${id}/content?${new URLSearchParams(query)}`, {
          method: "PUT",
          body,
          headers,
        }),
      );
    },

    async checkIn(id, body, { requestId, ...query } = {}) {
      const headers = requestId ? { "idempotency-key": requestId } : {};
      return replyOf(
        await send(`/documents/${id}/check-in?${new URLSearchParams(query)}`, {
          method: "POST",
          body,
          headers,
        }),
      );
    },

    /** A document's text, without that counting as a download. */
    read: async (id) => (await send(`/documents/${id}/content?preview=true`)).text(),
  };
}
