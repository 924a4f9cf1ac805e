import { once, setMaxListeners } from "node:events";
import type { Server as HttpServer } from "node:http";
import { Server, type Socket } from "socket.io";
import { limits } from "../../client/protocol/limits.ts";
import type { Caller } from "../accounts/callers.ts";
import { isCommand, refusalFor, runCommand } from "../commands/run.ts";
import type { Core } from "../core/core.ts";
import type { Connection } from "../pushes/connections.ts";
import { isRefusal, notFound, refuse, unauthenticated, unavailable } from "../refusal.ts";
import { callerOf, isAppOrigin, reachedAt } from "./credentials.ts";
import { MAX_FRAME_BYTES, onCommands } from "./frames.ts";
import { keepingOrder } from "./order.ts";
import { shallowParser } from "./shallow-parser.ts";
import type { Traffic } from "./traffic.ts";

export function serveSockets(server: HttpServer, core: Core, traffic: Traffic) {
  const io = new Server(server, {
    serveClient: false,
    parser: shallowParser,
    maxHttpBufferSize: MAX_FRAME_BYTES,
    allowRequest(request, decide) {
      // JSONP would let another origin's script tag read a socket, with the cookie and no Origin.
      const jsonp = new URLSearchParams(request.url?.split("?")[1]).has("j");
      decide(null, !jsonp && !traffic.draining);
    },
    cors: {
      origin(origin, decide) {
        if (origin === undefined) decide(null, false);
        else
          void isAppOrigin(core, origin).then(
            (known) => decide(null, known),
            () => decide(null, false),
          );
      },
    },
  });
  const callers = new WeakMap<Socket, Caller>();

  async function authenticate(socket: Socket) {
    const bearer: unknown = socket.handshake.auth.token ?? undefined;
    if (bearer !== undefined && typeof bearer !== "string")
      refuse(unauthenticated("auth.token must be text."));
    // CORS does not cover WebSocket, so a cookie's origin is checked here.
    const caller = await callerOf(core, socket.request, { bearer, safe: false });
    await core.callers.recheck(await core.journal.view(), caller);
    callers.set(socket, caller);
  }

  io.use((socket, next) => {
    authenticate(socket).then(
      () => next(),
      (error: unknown) => {
        const data = refusalFor(error, core.log);
        next(Object.assign(new Error(data.code), { data }));
      },
    );
  });

  io.on("connection", (socket) => {
    const caller = callers.get(socket);
    if (caller) serve(socket, caller, core, traffic);
  });
  return io;
}

/** Engine.IO buffers whatever is sent while its last write is unfinished. */
const isBehind = ({ conn }: Socket) =>
  (conn as unknown as { writeBuffer: unknown[] }).writeBuffer.length > 0;

async function caughtUp(socket: Socket, signal: AbortSignal) {
  if (isBehind(socket)) await once(socket.conn, "drain", { signal }).catch(() => undefined);
}

function serve(socket: Socket, caller: Caller, core: Core, traffic: Traffic) {
  const connection: Connection = {
    id: socket.id,
    caller,
    watches: new Set(),
    holds: new Map(),
    push: (name, payload) => void socket.emit(name, payload),
    isBehind: () => isBehind(socket),
    caughtUp: () => caughtUp(socket, gone.signal),
    close: () => void socket.disconnect(true),
    drop: () => socket.conn.close(),
  };
  const gone = traffic.newWait();
  setMaxListeners(0, gone.signal);
  core.connections.add(connection);
  socket.once("disconnect", () => {
    gone.abort();
    core.liveLists.unwatch(connection);
    core.connections.remove(connection, { away: !traffic.draining });
  });

  const siteUrl = () => reachedAt(core, socket.request);
  const inOrder = keepingOrder();
  let open = 0;
  onCommands(socket, (name, body, reply) => {
    if (!isCommand(name)) return reply(notFound("There is no such command."));
    if (!traffic.admits(name)) return reply(unavailable("This node is stopping."));
    if (open >= limits.queuedCommands)
      return reply(unavailable("This socket has too many commands open."));

    open++;
    const done = traffic.begin();
    const call = {
      core,
      caller: connection.caller,
      signal: gone.signal,
      connection,
      reachedAt: siteUrl,
    };
    void inOrder(name, () => runCommand(call, name, body)).then((result) => {
      open--;
      reply(isRefusal(result) ? result : { ok: true, ...result });
      done();
    });
  });
}
