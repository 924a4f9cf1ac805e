import { isTemporary } from "../errors.ts";
import { Listeners } from "../listeners.ts";
import type { Body, Event, FileState, Pushes, Result } from "../protocol/index.ts";
import { clientLimits } from "../protocol/client-limits.ts";

export interface FileUpdate {
  /** The newest state known. Null while the file is deleted, or not the caller's to read. */
  state: FileState | null;
  /** What just happened. Absent for the first state, and for the refresh after a reconnect. */
  event?: Event;
}

interface Watch {
  listeners: Listeners<FileUpdate>;
  state?: FileState | null;
}

type WatchCommand = "locks.watch" | "locks.unwatch";

/** What watches need of their connection. */
interface Channel {
  readonly status: string;
  call<Name extends WatchCommand>(name: Name, body: Body<Name>): Promise<Result<Name>>;
  on<Name extends keyof Pushes>(name: Name, listener: (push: Pushes[Name]) => void): void;
  onStatus(listener: (status: string) => void): void;
}

const RETRY_MS = 1000;

/** A connection's watches: one for each file however many listen, started and ended in batches. */
export class Watches {
  readonly #connection: Channel;
  readonly #watches = new Map<string, Watch>();
  /** Files whose watch the server must start or end. */
  readonly #changed = new Set<string>();

  constructor(connection: Channel) {
    this.#connection = connection;
    connection.on("file.changed", ({ event, ...state }) => this.#learn(state.fileId, state, event));
    connection.on("file.gone", ({ fileId }) => this.#learn(fileId, null));
    connection.on("file.back", ({ fileId }) => this.#mark(fileId));
    connection.onStatus((status) => {
      if (status !== "online") return;
      for (const [fileId, watch] of this.#watches) {
        // Not compared with what comes next: a restored backup has lower revisions.
        watch.state = undefined;
        this.#mark(fileId);
      }
    });
  }

  add(fileId: string, listener: (update: FileUpdate) => void): () => void {
    const watch: Watch = this.#watches.get(fileId) ?? { listeners: new Listeners() };
    this.#watches.set(fileId, watch);
    let listening = true;
    const remove = watch.listeners.add(listener);
    if (!watch.state) this.#mark(fileId);
    else {
      queueMicrotask(() => {
        if (listening && watch.state) listener({ state: watch.state });
      });
    }
    return () => {
      listening = false;
      remove();
      if (watch.listeners.size > 0 || this.#watches.get(fileId) !== watch) return;
      this.#watches.delete(fileId);
      this.#mark(fileId);
    };
  }

  #learn(fileId: string, state: FileState | null, event?: Event): void {
    const watch = this.#watches.get(fileId);
    if (!watch) return;
    const older = state && watch.state && state.revision < watch.state.revision;
    if (!older) watch.state = state;
    if (!older || event) watch.listeners.tell({ state: watch.state ?? null, event });
  }

  #mark(fileId: string): void {
    if (this.#changed.size === 0) queueMicrotask(() => this.#flush());
    this.#changed.add(fileId);
  }

  #flush(): void {
    const changed = [...this.#changed];
    this.#changed.clear();
    if (this.#connection.status !== "online") return;
    for (const fileIds of batches(changed.filter((fileId) => !this.#watches.has(fileId)))) {
      // A watch that the server keeps by mistake costs only pushes that nobody hears.
      this.#connection.call("locks.unwatch", { fileIds }).catch(() => undefined);
    }
    for (const fileIds of batches(changed.filter((fileId) => this.#watches.has(fileId)))) {
      void this.#start(fileIds);
    }
  }

  async #start(fileIds: string[]): Promise<void> {
    try {
      const { files } = await this.#connection.call("locks.watch", { fileIds });
      const states = new Map(files.map((state) => [state.fileId, state]));
      for (const fileId of fileIds) this.#learn(fileId, states.get(fileId) ?? null);
    } catch (error) {
      if (this.#connection.status !== "online") return;
      if (isTemporary(error)) {
        setTimeout(() => fileIds.forEach((fileId) => this.#mark(fileId)), RETRY_MS);
      } else if (fileIds.length === 1) {
        for (const fileId of fileIds) this.#learn(fileId, null);
      } else {
        // One bad id refuses the whole call, and must not blind the watchers of the others.
        for (const half of batches(fileIds, Math.ceil(fileIds.length / 2))) void this.#start(half);
      }
    }
  }
}

function* batches(fileIds: string[], size: number = clientLimits.fileIdsPerCall) {
  for (let at = 0; at < fileIds.length; at += size) yield fileIds.slice(at, at + size);
}
