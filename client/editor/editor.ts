import type { Connection } from "../connection/connection.ts";
import { fateOf, Inheritance } from "./inheritance.ts";
import { type EditorPhase, type EditorState, holderOf } from "./state.ts";
import { isRefusal, isTemporary } from "../errors.ts";
import { Hold, instant, release } from "../holds/hold.ts";
import { randomId } from "../random-id.ts";
import { Listeners } from "../listeners.ts";
import { followPage } from "./page-life.ts";
import type { Body, CommandName, FileState, Lock } from "../protocol/index.ts";
import { untilAnswered } from "../connection/until-answered.ts";

export interface EditorOptions {
  fileId: string;
  /** The person at this page, to tell their own locks from other people's. */
  userId: string;
  /** The version that the page shows, if it is known by now. */
  baseVersion?: number;
  /** Asked as the page goes: how long to keep the lock for the next page. 5 s by default. */
  graceMs?: () => number | undefined;
}

const RELOAD_GRACE_MS = 5000;
const ignore = () => undefined;

/**
 * One page's editing of one file, with no framework. Actions run one at a time in the order called,
 * and throw a DoorplateError when refused. Nothing happens before `attach`.
 */
export class Editor {
  readonly #connection: Connection;
  readonly #options: EditorOptions;
  readonly #fileId: string;
  readonly #inheritance: Inheritance;
  readonly #listeners = new Listeners();
  #state: EditorState;
  #file: FileState | null | undefined;
  #baseVersion: number | undefined;
  #grantedVersion = 0;
  /** Kept after it is lost, to say why. */
  #hold: Hold | undefined;
  /** The lost hold that could not be retaken. Each gets one try. */
  #retakeTried: Hold | undefined;
  #acquiring: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Our own action's pushes can come before its reply, and must not show as a loss. */
  #muted = false;
  #opening = false;
  /** The fence of the lock whose release has yet to be confirmed. */
  #lettingGo: number | undefined;

  constructor(connection: Connection, options: EditorOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#fileId = options.fileId;
    this.#baseVersion = options.baseVersion;
    this.#inheritance = new Inheritance(connection, options.fileId);
    this.#state = this.#describe();
  }

  /** A new object after each change. */
  get state(): EditorState {
    return this.#state;
  }

  readonly subscribe = (listener: () => void) => this.#listeners.add(listener);

  /** Starts following the file and the page. The function that it gives stops, and lets go. */
  attach(): () => void {
    const stops = [
      this.#connection.watch(this.#fileId, ({ state }) => {
        this.#file = state;
        if (state?.lock?.fence !== this.#lettingGo) this.#lettingGo = undefined;
        this.#changed();
        this.#recover();
      }),
      this.#connection.onStatus(() => this.#changed()),
      followPage({ wake: () => this.#wake(), leave: () => this.#leave() }),
    ];
    this.#inheritance.receive();
    return () => {
      for (const stop of stops) stop();
      this.#run(() => this.#letGo()).catch(ignore);
    };
  }

  /** Takes the lock, or edits under this person's check-out or turn. False if it is held. */
  readonly edit = () => this.#open(async () => this.#acquire(await this.#inheritance.lock()));

  /** Takes the lock from this person's other tab or device, which turns read-only. */
  readonly continueHere = () =>
    this.#open(() => {
      const lock = this.#file?.lock;
      return this.#acquire(lock?.userId === this.#options.userId ? lock : undefined);
    });

  /** Lets go, or dismisses a loss. A check-out stays. Offline, the release follows when it can. */
  readonly stop = () =>
    this.#run(() => {
      this.#inheritance.clear();
      return this.#letGo();
    });

  /** Says which version the page now shows. Not needed after `save`. */
  readonly setBaseVersion = (version: number) => {
    this.#baseVersion = version;
    this.#changed();
  };

  /**
   * Runs `store`, which saves under the token and gives the new version; that becomes the base.
   * Pass `release` if `store` also ends the lock ("save and hand over"). After a loss `store` still
   * runs with the dead token, so that the server keeps the content as a draft. Its error is rethrown.
   */
  readonly save = <Saved extends { version: number }>(
    store: (under: { token: string | undefined; baseVersion: number }) => Promise<Saved>,
    options: { release?: boolean } = {},
  ) =>
    this.#run(async () => {
      this.#muted = true;
      try {
        const saved = await store({
          token: this.#hold?.token,
          baseVersion: this.#baseVersion ?? 0,
        });
        this.#baseVersion = saved.version;
        if (options.release) this.#adopt(undefined);
        return saved;
      } catch (error) {
        void this.#hold?.heartbeatNow();
        throw error;
      }
    });

  /** Joins the line. The place outlives the page. */
  readonly ask = (note?: string) =>
    this.#run(async () => {
      await this.#write("locks.ask", { fileId: this.#fileId, note });
    });

  /** Leaves the line, or passes on a turn. */
  readonly withdraw = () =>
    this.#run(async () => {
      await this.#write("locks.withdraw", { fileId: this.#fileId });
    });

  /** Checks the file out for `ttlMs`. A page that was editing goes on under the check-out. */
  readonly checkOut = (due: { ttlMs: number; note?: string }) =>
    this.#run(async () => {
      const editing = this.#editing;
      this.#muted = true;
      const body = { ...due, fileId: this.#fileId, kind: "checkout", token: randomId() } as const;
      await this.#write("locks.acquire", body);
      // Releasing the token just given would end the check-out; releasing an edit token does not.
      if (editing) await this.#acquire();
    });

  /** Ends this person's check-out without saving, and any editing under it. */
  readonly endCheckOut = () =>
    this.#run(async () => {
      const fence = this.#file?.lock?.fence ?? 0;
      this.#muted = true;
      await this.#write("locks.discard", { fileId: this.#fileId, fence });
      this.#adopt(undefined);
    });

  get #editing(): boolean {
    return this.#hold !== undefined && !this.#hold.loss;
  }

  #write<Name extends CommandName>(name: Name, body: Body<Name>) {
    const connection = this.#connection;
    return untilAnswered(connection, (requestId) => connection.call(name, { ...body, requestId }));
  }

  #run<Value>(action: () => Promise<Value>): Promise<Value> {
    const done = this.#queue.then(action).finally(() => {
      this.#muted = this.#opening = false;
      this.#changed();
    });
    this.#queue = done.catch(ignore);
    return done;
  }

  #open(take: () => Promise<boolean>): Promise<boolean> {
    return this.#run(async () => {
      if (this.#editing) return true;
      this.#opening = true;
      this.#changed();
      const taken = await take();
      this.#inheritance.clear();
      return taken;
    });
  }

  async #acquire(own?: Lock): Promise<boolean> {
    const fileId = this.#fileId;
    const token = (this.#acquiring = randomId());
    // A check-out gives its person a fresh token unasked, and replacing it would end it.
    const replace = own?.kind === "edit" ? own.fence : undefined;
    const askedAt = instant();
    try {
      const body = { fileId, kind: "edit", token, replace } as const;
      const grant = await this.#write("locks.acquire", body);
      const { lock, version } = grant;
      this.#grantedVersion = version;
      // The push may be a moment behind, and the page must not be writable on an old copy meanwhile.
      if (this.#file && (this.#file.revision < lock.fence || this.#file.version < version)) {
        this.#file = { ...this.#file, lock, version };
      }
      this.#adopt(new Hold(this.#connection, grant, { askedAt, renew: true }));
      return true;
    } catch (error) {
      if (isRefusal(error, "locked")) return false;
      if (isTemporary(error)) release(this.#connection, fileId, token).catch(ignore);
      throw error;
    } finally {
      this.#acquiring = undefined;
    }
  }

  #adopt(hold: Hold | undefined): void {
    const former = this.#hold;
    this.#hold = hold;
    former?.forget();
    hold?.onChange(() => {
      if (hold !== this.#hold) return;
      this.#changed();
      if (hold.loss) this.#recover();
    });
  }

  async #letGo(): Promise<void> {
    const hold = this.#hold;
    if (!hold) return;
    this.#adopt(undefined);
    // Until the push comes, our own lock would read as "editing elsewhere".
    if (this.#file?.lock?.fence === hold.lock.fence && hold.lock.kind === "edit") {
      this.#file = { ...this.#file, lock: null };
      this.#lettingGo = hold.lock.fence;
    }
    this.#changed();
    const confirmed = () => (this.#lettingGo = undefined);
    await release(this.#connection, this.#fileId, hold.token).then(confirmed, ignore);
  }

  /** Resumes after a reload, or retakes a lock that ran out. If offline, the next news retries. */
  #recover(): void {
    if (!this.#file || this.#connection.status !== "online") return;
    if (this.#inheritance.pending) {
      this.#open(async () => {
        const lock = await this.#inheritance.lock();
        return (
          (lock !== undefined || (await this.#inheritance.reloadedSlowly())) && this.#acquire(lock)
        );
      }).catch((error: unknown) => {
        if (!isTemporary(error)) this.#inheritance.clear();
        this.#changed();
      });
    } else if (this.#hold?.loss?.reason === "expired" && this.#retakeTried !== this.#hold) {
      this.#run(() => this.#retake()).catch(ignore);
    }
  }

  async #retake(): Promise<void> {
    const hold = this.#hold;
    if (hold?.loss?.reason !== "expired" || this.#retakeTried === hold) return;
    // We may have given up by our own clock, not knowing that the lock lives or was broken.
    const fate = await fateOf(this.#connection, this.#fileId, hold.token);
    if ("fence" in fate) {
      await this.#acquire(fate);
    } else {
      hold.loss = { reason: fate.reason, event: fate.event };
      const fileIds = [this.#fileId];
      const [file] = (await this.#connection.call("locks.status", { fileIds })).files;
      const known = this.#baseVersion ?? this.#grantedVersion;
      if (fate.reason === "expired" && file && !file.lock && file.version <= known) {
        await this.#acquire();
      }
    }
    this.#retakeTried = hold;
  }

  #wake(): void {
    // A page restored from the back-forward cache inherits from itself.
    if (document.visibilityState === "visible") this.#inheritance.receive();
    this.#connection.wake();
    void this.#hold?.heartbeatNow();
    this.#changed();
    this.#recover();
  }

  #leave(): void {
    const held = this.#editing ? this.#hold : undefined;
    const tokens = [this.#acquiring, held?.token].filter((token) => token !== undefined);
    this.#inheritance.bequeath(tokens);
    const graceMs = this.#options.graceMs?.() ?? RELOAD_GRACE_MS;
    // A check-out outlives the page, and the next page replaces its token.
    if (this.#file?.lock?.kind !== "checkout") {
      for (const token of tokens) {
        this.#connection.releaseOnExit({ fileId: this.#fileId, token, graceMs });
      }
    }
    if (held) this.#adopt(undefined);
  }

  #changed(): void {
    if (this.#muted) return;
    this.#state = this.#describe();
    this.#listeners.tell();
  }

  #phase(): EditorPhase {
    if (this.#file === null) return "gone";
    if (this.#file === undefined) return "connecting";
    if (this.#editing) return "editing";
    if (this.#hold) return "lost";
    return this.#opening || this.#inheritance.pending ? "opening" : "reading";
  }

  #describe(): EditorState {
    const { userId } = this.#options;
    const phase = this.#phase();
    const editing = phase === "editing";
    const file = this.#file ?? undefined;
    const outdated = file !== undefined && file.version > (this.#baseVersion ?? Infinity);
    return {
      phase,
      holder: editing ? "here" : holderOf(file?.lock, userId),
      file,
      writable: editing && !outdated,
      unconfirmed: editing && this.#hold?.status !== "held",
      online: this.#connection.status === "online",
      lettingGo: !editing && this.#lettingGo !== undefined,
      baseVersion: this.#baseVersion,
      outdated,
      token: editing ? this.#hold?.token : undefined,
      loss: phase === "lost" ? this.#hold?.loss : undefined,
      place: (file?.waiting.findIndex((waiter) => waiter.userId === userId) ?? -1) + 1,
    };
  }
}
