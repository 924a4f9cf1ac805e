import { io, type Socket } from "socket.io-client";
import type { Refusal } from "../protocol/index.ts";
import { TabMemory } from "../tab-memory.ts";

/** Short enough for a reloaded page to be back within its 5 s of grace. */
const UPGRADE_MS = 2000;

export type DialError = Error & { data?: Refusal };

interface Outcome {
  /** Called as the socket connects, so that no push is missed. */
  connected: (socket: Socket) => void;
  failed: (error: DialError) => void;
}

function hangUp(socket: Socket): void {
  const { engine } = socket.io;
  const opening = engine.readyState === "opening";
  socket.off().offAny().disconnect();
  // Socket.IO would wait for the handshake. One that never ends keeps a program from exiting, and
  // holds up a browser's next WebSocket.
  if (opening) engine.transport.close();
}

/**
 * Connects by WebSocket, or else by polling. A proxy may leave an upgrade unanswered, which Socket.IO
 * would wait out. So polling starts beside an upgrade that is slow, and the first to connect wins.
 */
export class Dialer {
  readonly #url: URL;
  /** A host's form loads a new page at every save, and none but the first should wait. */
  readonly #memory: TabMemory<true>;
  #upgradesHang: boolean;

  constructor(url: string) {
    this.#url = new URL(url);
    this.#memory = new TabMemory(() => `doorplate upgrades hang ${url}`);
    this.#upgradesHang = this.#memory.read() ?? false;
  }

  /** Gives the function that ends the attempt, or the socket that came of it. */
  dial(token: string | undefined, outcome: Outcome): () => void {
    const sockets = new Set<Socket>();
    const end = (socket: Socket) => {
      if (sockets.delete(socket)) hangUp(socket);
    };
    const start = (transports: string[], failed: Outcome["failed"]) => {
      const socket = this.#socket(transports, token);
      sockets.add(socket);
      socket.on("connect_error", (error: DialError) =>
        error.data?.code ? outcome.failed(error) : failed(error),
      );
      // A line that drops between the transport's handshake and Socket.IO's gives no connect_error.
      socket.on("disconnect", (reason) => failed(new Error(reason)));
      socket.on("connect", () => {
        socket.off();
        // An upgrade that is still open was not answered in time.
        this.#remember(socket !== direct && sockets.has(direct));
        socket.io.engine.once("upgrade", () => this.#remember(false));
        for (const other of sockets) if (other !== socket) end(other);
        outcome.connected(socket);
      });
      return socket.connect();
    };

    let polling: Socket | undefined;
    const poll = () => (polling ??= start(["polling", "websocket"], outcome.failed));
    const timer = setTimeout(poll, UPGRADE_MS);
    const direct = start(["websocket"], () => {
      end(direct);
      poll();
    });
    direct.io.once("open", () => clearTimeout(timer));
    if (this.#upgradesHang) poll();
    return () => {
      clearTimeout(timer);
      sockets.forEach(end);
    };
  }

  // Never a revived one, on which Socket.IO would send whatever was emitted while it was down.
  #socket(transports: string[], token: string | undefined): Socket {
    return io(this.#url.origin, {
      path: `${this.#url.pathname}socket.io`,
      transports,
      auth: { token },
      forceNew: true,
      reconnection: false,
      autoConnect: false,
    });
  }

  #remember(upgradesHang: boolean): void {
    this.#upgradesHang = upgradesHang;
    this.#memory.write(upgradesHang || undefined);
  }
}
