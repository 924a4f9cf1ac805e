import { io, type Socket } from "socket.io-client";
import { DoorplateError, isRefusal, unavailable } from "./errors.ts";
import { Listeners } from "./listeners.ts";
import { Outbox } from "./outbox.ts";
import type { Body, CommandName, Pushes, Refusal, Reply, Result } from "./protocol/index.ts";
import { readTicket } from "./ticket.ts";
import { type FileUpdate, Watches } from "./watches.ts";

export type { FileUpdate } from "./watches.ts";

export interface ConnectionOptions {
  /** Where Doorplate is, with any sub-path. The web app passes `document.baseURI`. */
  url: string;
  /** A personal or app key. With neither this nor `ticket`, the browser's cookie is used. */
  key?: string;
  /** Fetches a fresh ticket. Called for each connection, and again before the ticket runs out. */
  ticket?: () => Promise<string>;
}

/**
 * `connecting` until the first attempt ends. `offline` retries by itself. `refused` means that the
 * server turned the credential down (signed out, disabled, revoked): see `reconnect`.
 */
export type ConnectionStatus = "connecting" | "online" | "offline" | "refused" | "closed";

interface Link {
  socket: Socket;
  outbox: Outbox;
}

const ANSWER_MS = 10_000;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 5000;

/** Socket.IO's own message is "xhr poll error", whatever went wrong. */
function whyUnreachable(error: Error): string {
  const { description: status, context } = error as {
    description?: unknown;
    context?: { statusText?: { code?: string } | null };
  };
  if (status === 404) return "nothing is there (404). Give its address with no /api/v1 after it";
  if (typeof status !== "number") return error.message;
  return status ? `the answer was ${status}` : (context?.statusText?.code ?? "no answer");
}

/** One socket to Doorplate, kept up. It connects at once. */
export class Connection {
  /** Ends in a slash. */
  readonly url: string;
  readonly #options: ConnectionOptions;
  readonly #statusListeners = new Listeners<ConnectionStatus>();
  readonly #pushListeners = new Listeners<[name: string, push: unknown]>();
  readonly #unanswered = new Set<(error: Error) => void>();
  readonly #watches: Watches;
  #status: ConnectionStatus = "connecting";
  /** @internal What the server said when it last turned the credential down. */
  refusal: string | undefined;
  #credential: string | undefined;
  #socket: Socket | undefined;
  #attempt: Promise<Link> | undefined;
  #failures = 0;
  /** How widely a stopping node asked its clients to spread their return. A call does not wait. */
  #spreadMs = 0;
  /** The next attempt while offline, and the ticket's renewal while online. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ConnectionOptions) {
    if (!/^https?:\/\/\S/i.test(options.url)) {
      throw new TypeError(`Doorplate's url must begin http:// or https://, not "${options.url}".`);
    }
    const url = new URL(options.url);
    this.url = url.origin + url.pathname.replace(/\/?$/, "/");
    this.#options = options;
    this.#credential = options.key;
    this.#watches = new Watches(this);
    this.wake();
  }

  get status(): ConnectionStatus {
    return this.#status;
  }

  /**
   * Runs a command and gives its result, or throws a DoorplateError. While offline it tries to
   * connect once, then throws `unavailable`: nothing is ever queued to be sent late.
   */
  async call<Name extends CommandName>(name: Name, body: Body<Name>): Promise<Result<Name>> {
    if (Object(body) !== body) throw new TypeError(`${name} takes an object, if only {}.`);
    const { socket, outbox } = await this.#connected();
    const reply = await new Promise<Reply<object>>((resolve, reject) => {
      const noAnswer = () => this.#drop(socket, unavailable("Doorplate did not answer in time."));
      if (socket !== this.#socket) throw unavailable("The connection to Doorplate was lost.");
      const timer = setTimeout(noAnswer, ANSWER_MS + ((body as { waitMs?: number }).waitMs ?? 0));
      const fail = (error: Error) => {
        clearTimeout(timer);
        reject(error);
      };
      this.#unanswered.add(fail);
      outbox.send(name, body, (answer) => {
        clearTimeout(timer);
        this.#unanswered.delete(fail);
        resolve(answer);
      });
    });
    if (reply.ok) {
      const { ok, ...result } = reply;
      return result as Result<Name>;
    }
    if (reply.code !== "unauthenticated" || !this.#options.ticket) throw new DoorplateError(reply);
    // The ticket ran out while the computer slept. A new connection fetches another.
    const expired = unavailable(reply.detail);
    this.#drop(socket, expired);
    throw expired;
  }

  /**
   * Tells `listener` the file's state soon, then after every change and every reconnect. Any number
   * of watches of one file cost one. Gives the function that ends this one.
   */
  watch(fileId: string, listener: (update: FileUpdate) => void): () => void {
    return this.#watches.add(fileId, listener);
  }

  /** @internal Hears a push such as `inbox.changed`. None is replayed after a reconnect. */
  on<Name extends keyof Pushes>(name: Name, listener: (push: Pushes[Name]) => void): () => void {
    return this.#pushListeners.add(([pushed, push]) => {
      if (pushed === name) listener(push as Pushes[Name]);
    });
  }

  onStatus(listener: (status: ConnectionStatus) => void): () => void {
    return this.#statusListeners.add(listener);
  }

  /** Resolves once connected. If it is not, this makes one attempt and throws its failure. */
  async ready(): Promise<void> {
    await this.#connected();
  }

  /** @internal Tries now, if not connected, rather than at the next retry. */
  wake(): void {
    this.#connected().catch(() => undefined);
  }

  /** Starts over on a new socket, as is needed once the cookie has changed. */
  reconnect(): void {
    if (this.#status === "closed") return;
    this.#hangUp(unavailable("The connection to Doorplate was restarted."));
    this.#setStatus("connecting");
    this.wake();
  }

  /** @internal A release that outlives the page, for `pagehide`. */
  releaseOnExit(body: Body<"locks.release">): void {
    fetch(`${this.url}api/v1/locks/release`, {
      method: "POST",
      keepalive: true,
      headers: {
        "content-type": "application/json",
        ...(this.#credential && { authorization: `Bearer ${this.#credential}` }),
      },
      body: JSON.stringify(body),
    }).catch(() => undefined);
  }

  close(): void {
    this.#hangUp(unavailable("The connection to Doorplate was closed."));
    this.#setStatus("closed");
  }

  #connected(): Promise<Link> {
    if (this.#status === "closed") {
      return Promise.reject(unavailable("The connection to Doorplate was closed."));
    }
    return (this.#attempt ??= this.#connect());
  }

  // Each attempt has a socket of its own, because Socket.IO would send on a revived one whatever
  // was emitted while it was down.
  #connect(): Promise<Link> {
    clearTimeout(this.#timer);
    const { origin, pathname } = new URL(this.url);
    const socket = io(origin, {
      path: `${pathname}socket.io`,
      transports: ["websocket", "polling"],
      tryAllTransports: true,
      forceNew: true,
      reconnection: false,
      autoConnect: false,
    });
    this.#socket = socket;
    const unreachable = (why: string, cause?: unknown) =>
      this.#drop(socket, unavailable(`Cannot reach Doorplate at ${this.url}: ${why}.`, cause));

    socket.onAny((name: string, push: unknown) => this.#pushListeners.tell([name, push]));
    socket.on("node.stopping", (push: Pushes["node.stopping"]) => (this.#spreadMs = push.spreadMs));
    socket.on("disconnect", (reason) => unreachable(reason));
    socket.on("connect_error", (error: Error & { data?: Refusal }) => {
      if (error.data?.code) this.#drop(socket, new DoorplateError(error.data));
      else unreachable(whyUnreachable(error), error);
    });
    this.#timer = setTimeout(() => unreachable("no answer"), ANSWER_MS);

    return new Promise((resolve, reject) => {
      this.#unanswered.add(reject);
      socket.on("connect", () => {
        clearTimeout(this.#timer);
        this.#unanswered.delete(reject);
        this.#failures = this.#spreadMs = 0;
        this.#renewTicketLater(socket);
        resolve({ socket, outbox: new Outbox(socket) });
        this.#setStatus("online");
      });
      Promise.resolve(this.#options.key)
        .then((key) => this.#options.ticket?.() ?? key)
        .then((token) => {
          if (socket !== this.#socket) return;
          this.#credential = token;
          socket.auth = { token };
          socket.connect();
        })
        .catch((error: unknown) => {
          this.#drop(socket, unavailable(`Cannot get a ticket: ${String(error)}`, error));
        });
    });
  }

  // A third of its life leaves time for a second try, and for a hidden tab's slow timers.
  #renewTicketLater(socket: Socket): void {
    const fetchTicket = this.#options.ticket;
    if (!fetchTicket || !this.#credential || socket !== this.#socket) return;
    const renew = async () => {
      const ticket = await fetchTicket();
      if (socket !== this.#socket) return;
      await this.call("tickets.renew", { ticket });
      this.#credential = ticket;
    };
    const again = () => this.#renewTicketLater(socket);
    const delayMs = Math.max(FIRST_RETRY_MS, readTicket(this.#credential).ttlMs / 3);
    this.#timer = setTimeout(() => void renew().then(again, again), delayMs);
  }

  #drop(socket: Socket, error: DoorplateError): void {
    if (socket !== this.#socket) return;
    this.#hangUp(error);
    const refused = isRefusal(error, "unauthenticated", "forbidden");
    if (refused) this.refusal = error.message;
    if (!refused || this.#options.ticket) {
      // Jitter keeps a restarted server from meeting all its clients in the same instant.
      const halfMs = Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) / 2;
      const delayMs = halfMs + Math.random() * Math.max(halfMs, this.#spreadMs);
      this.#timer = setTimeout(() => this.wake(), delayMs);
    }
    this.#setStatus(refused ? "refused" : "offline");
  }

  #hangUp(error: DoorplateError): void {
    clearTimeout(this.#timer);
    this.#socket?.off().offAny().disconnect();
    this.#socket = this.#attempt = undefined;
    for (const fail of this.#unanswered) fail(error);
    this.#unanswered.clear();
  }

  #setStatus(status: ConnectionStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#statusListeners.tell(status);
  }
}
