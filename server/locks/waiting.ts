import type { Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { isDatabaseFault } from "../db/faults.ts";
import { detailOf, idOfFile, type EventRow, type FileKey } from "../journal/events.ts";
import type { Follower } from "../journal/follower.ts";
import type { Write } from "../journal/write.ts";
import { isRefusal, unavailable } from "../refusal.ts";
import { newId } from "../secrets.ts";
import type { Locks } from "./locks.ts";
import type { Actor } from "./record.ts";
import type { Hold, Request } from "./rules/acquire.ts";
import type { FileChange } from "./rules/file-change.ts";
import { acquireOrWait, giveUp, hangUp, type Place } from "./rules/line.ts";
import { lossOf } from "./rules/refusals.ts";
import type { Want } from "./storage.ts";

/** A place lapses in 5 s. This leaves room for a frozen node's 3 s stall between two renewals. */
const RENEW_MS = 1500;

export interface Wait {
  need: Want & { token: string };
  waitMs: number;
  /** Whether the caller knows the token, and so can come back after a lost connection. */
  mayReturn: boolean;
  /** Fires when the caller has gone, or the node is stopping. */
  signal: AbortSignal;
  /** Judged again at every renewal. It may throw `Refused`. */
  judge: (write: Write) => Promise<Actor>;
  requestBy: (actor: Actor) => Request;
}

interface Entry {
  token: string;
  /** The fence of the latest lock that this token is known to have been given. */
  servedAt: number;
  wake: () => void;
}

interface Line {
  file: FileKey;
  calls: Set<Entry>;
  deadline?: NodeJS.Timeout;
}

/** Keeps this node's open calls in their lines, and answers each at its grant or its timeout. */
export class Waiting {
  readonly #lines = new Map<string, Line>();

  constructor(
    private readonly locks: Locks,
    follower: Follower,
  ) {
    follower.subscribe((events) => {
      if (this.#lines.size > 0) for (const event of events) this.#hear(event);
    });
  }

  async acquire(wait: Wait): Promise<Hold | Refusal> {
    const { need, signal } = wait;
    const { locks } = this;
    if (locks.openCalls.size >= limits.openWaits) return unavailable("Too many calls are waiting.");

    const { space, fileId, token } = need;
    const file = { space, fileId };
    const endsAt = performance.now() + wait.waitMs;
    const call = newId();
    const alarm = new Alarm();
    const state: { actor?: Actor; granted?: Hold; place?: Place; needsSocket?: boolean } = {};
    const entry: Entry = { token, servedAt: 0, wake: () => alarm.ring() };
    const line = this.#enter(file, entry);
    signal.addEventListener("abort", entry.wake);
    locks.openCalls.set(call, (fence, hold) => {
      entry.servedAt = fence;
      // Asking again is what ties an editor's hold to their socket.
      if (!state.needsSocket) state.granted = hold;
      alarm.ring();
    });

    try {
      while (!signal.aborted) {
        if (state.granted) return state.granted;
        const { place } = state;
        const timeIsUp = performance.now() >= endsAt;
        try {
          const outcome = await locks.submit(need, async (write) => {
            const actor = (state.actor = await wait.judge(write));
            const request = wait.requestBy(actor);
            state.needsSocket = request.connection !== undefined;
            const served =
              place !== undefined &&
              (entry.servedAt > place.revision ||
                write.events.some(
                  (event) => isGrantOf(token, event) && idOfFile(event) === idOfFile(need),
                ));
            return (file) => {
              // A place that has merely lapsed is taken again. A lock that its caller has given
              // up, before this call could answer, is not.
              if (served && isForgotten(file, actor, token)) return lossOf("released");
              return timeIsUp
                ? giveUp(file, actor, request, call)
                : acquireOrWait(file, actor, request, { call, position: place?.position });
            };
          });
          if ("position" in outcome) {
            state.place = outcome;
            if (!line.deadline) this.#settleIn(line, outcome.holderLeftMs);
          } else if (signal.aborted as boolean) break;
          else if (timeIsUp || !place || !isBusy(outcome)) return outcome;
        } catch (error) {
          // One who is already in line rides out an outage, for as long as they meant to wait.
          if (timeIsUp || !place || !isDatabaseFault(error)) throw error;
        }
        await alarm.sleep(Math.min(RENEW_MS, endsAt - performance.now()));
      }
      locks.openCalls.delete(call);
      const { mayReturn } = wait;
      const { actor } = state;
      if (actor)
        await locks.submit(need, () => (file) => hangUp(file, actor, { token, call, mayReturn }));
      return unavailable(
        "The wait was cut short. Repeat it with the same token to keep your place.",
      );
    } finally {
      locks.openCalls.delete(call);
      signal.removeEventListener("abort", entry.wake);
      line.calls.delete(entry);
      if (line.calls.size === 0) {
        clearTimeout(line.deadline);
        this.#lines.delete(idOfFile(file));
      }
    }
  }

  #enter(file: FileKey, entry: Entry) {
    const line = this.#lines.get(idOfFile(file)) ?? { file, calls: new Set() };
    this.#lines.set(idOfFile(file), line);
    line.calls.add(entry);
    return line;
  }

  #hear(event: EventRow) {
    const line = this.#lines.get(idOfFile(event));
    if (!line) return;
    // Another node granted it, or the place was ended. Asking again finds out which.
    for (const call of line.calls) {
      if (isGrantOf(call.token, event)) call.servedAt = event.revision;
      if (call.token === event.token) call.wake();
    }
    const { expiresAt } = detailOf(event);
    if (expiresAt) this.#settleIn(line, Date.parse(expiresAt) - event.at);
  }

  /** So that the line is served at the holder's deadline, rather than at the next renewal. */
  #settleIn(line: Line, delayMs: number) {
    clearTimeout(line.deadline);
    line.deadline = undefined;
    // A later deadline is met by a later renewal, which sets this timer again.
    if (delayMs > 2 * RENEW_MS || line.calls.size === 0) return;
    line.deadline = setTimeout(() => {
      void this.locks
        .submit(line.file, () => (file) => (file.lock?.expiresAt ?? Infinity) - file.now)
        // If the database is down, the calls' own renewals take over.
        .catch(() => Infinity)
        .then((leftMs) => this.#settleIn(line, isRefusal(leftMs) ? Infinity : leftMs));
    }, delayMs + 1);
  }
}

const isGrantOf = (token: string, event: EventRow) =>
  event.type === "acquired" && event.token === token;

/** Of all the ends of a hold, only its release leaves nothing behind. */
const isForgotten = (file: FileChange, actor: Actor, token: string) =>
  !file.heldBy(actor, token) && !file.placeOf(actor, token) && !file.spentFor(actor, token);

const isBusy = (outcome: Hold | Refusal) => isRefusal(outcome) && outcome.code === "unavailable";

/** A sleep that can be cut short. A ring between two sleeps cuts the second short. */
class Alarm {
  #rung = false;
  #wake: (() => void) | undefined;

  ring() {
    this.#rung = true;
    this.#wake?.();
  }

  async sleep(ms: number) {
    if (!this.#rung) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, Math.max(0, Math.ceil(ms)));
      });
      clearTimeout(timer);
    }
    this.#rung = false;
  }
}
