import type { Pushes } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { accountOf, type Caller } from "../accounts/callers.ts";
import { fileOf } from "../documents/rows.ts";
import { DOCUMENTS, idOfFile, type FileKey } from "../journal/events.ts";
import type { Locks } from "../locks/locks.ts";
import { markAway } from "../locks/rules/keep.ts";
import type { Log } from "../log.ts";
import { refuse, tooLarge } from "../refusal.ts";

/** An open socket, as the commands see it. */
export interface Connection {
  readonly id: string;
  caller: Caller;
  /** By `idOfFile`. */
  readonly watches: Set<string>;
  /** The files that were held for editing over this socket, by `idOfFile`. */
  readonly holds: Map<string, FileKey>;
  push<Name extends keyof Pushes>(name: Name, payload: Pushes[Name]): void;
  /** Whether some of what was sent before has yet to go out. */
  isBehind(): boolean;
  /** Resolves once what was sent before has gone out, or can no longer. */
  caughtUp(): Promise<void>;
  /** For an ended credential: the client does not come back by itself. */
  close(): void;
  /** As if the network had failed: the client reconnects and reads the state afresh. */
  drop(): void;
}

const NOBODY: ReadonlySet<Connection> = new Set();

class Index {
  readonly #sets = new Map<string, Set<Connection>>();

  get(key: string): ReadonlySet<Connection> {
    return this.#sets.get(key) ?? NOBODY;
  }

  add(key: string, connection: Connection) {
    this.#sets.set(key, (this.#sets.get(key) ?? new Set<Connection>()).add(connection));
  }

  delete(key: string, connection: Connection) {
    const set = this.#sets.get(key);
    if (set?.delete(connection) && set.size === 0) this.#sets.delete(key);
  }
}

/** This node's sockets: whose they are, what they watch and what they hold. */
export class Connections {
  readonly all = new Set<Connection>();
  readonly #byAccount = new Index();
  readonly #byFile = new Index();
  /** By document: the sockets that would watch it, if their person could read it. */
  readonly #byMissed = new Index();
  /** The same by socket, oldest first. */
  readonly #missed = new WeakMap<Connection, Set<string>>();
  readonly #lastWatch = new WeakMap<Connection, Promise<unknown>>();

  constructor(
    private readonly locks: Locks,
    private readonly log: Log,
  ) {}

  add(connection: Connection) {
    this.all.add(connection);
    this.#byAccount.add(accountOf(connection.caller), connection);
  }

  /** `away` is false when it is the node that leaves: its callers are about to come back on another. */
  remove(connection: Connection, { away }: { away: boolean }) {
    this.all.delete(connection);
    this.#byAccount.delete(accountOf(connection.caller), connection);
    for (const id of connection.watches) this.#byFile.delete(id, connection);
    for (const fileId of this.#missedBy(connection)) this.#byMissed.delete(fileId, connection);
    if (away) for (const file of connection.holds.values()) this.#markAway(connection, file);
  }

  ofAccount(name: string) {
    return this.#byAccount.get(name);
  }

  watching(file: FileKey) {
    return this.#byFile.get(idOfFile(file));
  }

  /** The sockets that watch a document or miss it. */
  following(fileId: string) {
    return [...this.watching(fileOf(fileId)), ...this.#byMissed.get(fileId)];
  }

  /** The documents that any socket watches or misses. */
  allFollowed() {
    return [...new Set([...this.all].flatMap((connection) => this.followedBy(connection)))];
  }

  /** The documents that a socket watches or misses. */
  followedBy(connection: Connection) {
    const prefix = idOfFile(fileOf(""));
    const watched = [...connection.watches].filter((id) => id.startsWith(prefix));
    return [...watched.map((id) => id.slice(prefix.length)), ...this.#missedBy(connection)];
  }

  /** Runs a socket's watches and unwatches one at a time, so that the last one sent stands. */
  inOrder<T>(connection: Connection, work: () => Promise<T>): Promise<T> {
    const done = (this.#lastWatch.get(connection) ?? Promise.resolve()).then(work);
    this.#lastWatch.set(
      connection,
      done.then(
        () => undefined,
        () => undefined,
      ),
    );
    return done;
  }

  watch(connection: Connection, files: FileKey[]) {
    if (!this.all.has(connection)) return;
    const added = new Set(files.map(idOfFile).filter((id) => !connection.watches.has(id)));
    if (connection.watches.size + added.size > limits.watchesPerSocket) {
      refuse(tooLarge("This socket watches too many files.", limits.watchesPerSocket));
    }
    for (const id of added) {
      connection.watches.add(id);
      this.#byFile.add(id, connection);
    }
    for (const file of files) this.#forget(connection, file);
    this.#makeRoom(connection);
  }

  /** Remembers a document that a socket wants and may not read, whether or not there is one. */
  miss(connection: Connection, fileId: string) {
    this.unwatch(connection, fileOf(fileId));
    if (!this.all.has(connection)) return;
    this.#missed.set(connection, this.#missedBy(connection).add(fileId));
    this.#byMissed.add(fileId, connection);
    this.#makeRoom(connection);
  }

  /** Tells a socket if a document that it follows has gone or come back. */
  setReadable(connection: Connection, fileId: string, readable: boolean) {
    if (readable) {
      if (this.#forget(connection, fileOf(fileId))) connection.push("file.back", { fileId });
    } else if (connection.watches.has(idOfFile(fileOf(fileId)))) {
      this.miss(connection, fileId);
      connection.push("file.gone", { fileId });
    }
  }

  unwatch(connection: Connection, file: FileKey) {
    connection.watches.delete(idOfFile(file));
    this.#byFile.delete(idOfFile(file), connection);
    this.#forget(connection, file);
  }

  noteHold(connection: Connection, { space, fileId }: FileKey) {
    const file = { space, fileId };
    if (!this.all.has(connection)) this.#markAway(connection, file);
    else if (connection.holds.size < limits.watchesPerSocket)
      connection.holds.set(idOfFile(file), file);
  }

  #missedBy(connection: Connection) {
    return this.#missed.get(connection) ?? new Set<string>();
  }

  #forget(connection: Connection, { space, fileId }: FileKey) {
    if (space !== DOCUMENTS) return false;
    this.#byMissed.delete(fileId, connection);
    return this.#missedBy(connection).delete(fileId);
  }

  /** What is missed shares the limit on watches, but never causes a refusal: the oldest goes. */
  #makeRoom(connection: Connection) {
    const missed = this.#missedBy(connection);
    for (const fileId of missed) {
      if (connection.watches.size + missed.size <= limits.watchesPerSocket) return;
      this.#forget(connection, fileOf(fileId));
    }
  }

  #markAway({ id }: Connection, key: FileKey) {
    this.locks
      .submit(key, () => (file) => markAway(file, id))
      .catch((error: unknown) => this.log.warn({ err: error }, "Could not mark a holder as away"));
  }
}
