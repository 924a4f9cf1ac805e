import type { Refusal, Someone } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { invalid, isRefusal, unavailable } from "../../refusal.ts";
import { SECOND } from "../../time.ts";
import type { Actor, Claim, WaiterRow } from "../record.ts";
import { acquire, type Hold, type Request } from "./acquire.ts";
import type { FileChange } from "./file-change.ts";
import { handBack } from "./release.ts";

/** A call's place lapses this long after its node last renewed it. */
export const PLACE_MS = 5 * SECOND;

export interface Place {
  position: number;
  /** The log's head when it was last seen in line. */
  revision: number;
  /** Until the holder's deadline, when somebody must settle the file. */
  holderLeftMs: number;
}

/**
 * Acquires, or else takes or renews a place in line. A call that has had a `position` gets it
 * back, so that a database outage, which lapses every place, does not shuffle the line.
 */
export function acquireOrWait(
  file: FileChange,
  actor: Actor,
  request: Request,
  { call, position }: { call: string; position?: number },
): Hold | Place | Refusal {
  const outcome = acquire(file, actor, request);
  if (!isRefusal(outcome) || outcome.code !== "locked" || !file.lock) return outcome;
  const holderLeftMs = file.lock.expiresAt - file.now;
  const lapsesAt = file.now + PLACE_MS;
  const { token } = request;

  const place = file.placeOf(actor, token);
  if (place) {
    // The newest call with this token owns the place: the older may be on a dead connection.
    const mine = position === undefined || place.call === call || place.call === null;
    if (mine) swap(file, place, { ...place, call, lapsesAt });
    return { position: place.position, revision: file.revision, holderLeftMs };
  }
  if (file.lock.tokens.includes(token) || file.line.some((waiter) => waiter.token === token)) {
    return invalid("token", "is in use by another caller");
  }
  const joined = join(file, request, { token, call, lapsesAt }, position);
  return isRefusal(joined)
    ? joined
    : { position: joined.position, revision: file.revision, holderLeftMs };
}

/** The wait is over. It may have been granted at the last moment. */
export function giveUp(file: FileChange, actor: Actor, request: Request, call: string) {
  const outcome = acquire(file, actor, request);
  const place = file.placeOf(actor, request.token);
  if (place?.call === call) file.leave(place);
  return outcome;
}

/**
 * The caller's connection is gone. One who knows the token may come back for their place, and is
 * passed over until then. A token that we made is known to nobody, so all that it has is given up.
 */
export function hangUp(
  file: FileChange,
  actor: Actor,
  { token, call, mayReturn }: { token: string; call: string; mayReturn: boolean },
) {
  const place = file.placeOf(actor, token);
  const lock = file.heldBy(actor, token);
  if (mayReturn) {
    if (place?.call === call)
      swap(file, place, { ...place, call: null, lapsesAt: file.now + PLACE_MS });
  } else if (place) file.leave(place);
  else if (lock) handBack(file, lock, token);
}

/** A person asks for the file. `claim` is the turn that they will get. */
export function ask(file: FileChange, claim: Claim): Refusal | undefined {
  if (file.lock?.userId === claim.userId) return undefined;
  const place = askOf(file, claim);
  if (!place) {
    const joined = join(file, claim, { token: null, call: null, lapsesAt: null });
    if (isRefusal(joined)) return joined;
  } else if (place.note !== claim.note) {
    swap(file, place, { ...place, note: claim.note });
    file.log("queued", claim, { reason: claim.note });
  }
  file.serveLine();
  return undefined;
}

export function withdraw(file: FileChange, who: Someone) {
  const place = askOf(file, who);
  if (place) file.leave(place);
  if (file.lock?.phase === "turn" && file.lock.userId === who.userId)
    file.end(file.lock, "released");
  file.serveLine();
}

const askOf = (file: FileChange, who: Someone) =>
  file.line.find((waiter) => waiter.token === null && waiter.userId === who.userId);

function swap(file: FileChange, place: WaiterRow, next: WaiterRow) {
  file.line = file.line.map((waiter) => (waiter === place ? next : waiter));
}

function join(
  file: FileChange,
  { userId, userName, kind, ttlMs, note, owner, via, keyId }: Claim,
  call: Pick<WaiterRow, "token" | "call" | "lapsesAt">,
  formerPosition?: number,
): WaiterRow | Refusal {
  if (file.line.length >= limits.waitersPerFile) {
    return unavailable(`The line for this file is full, at ${limits.waitersPerFile}.`);
  }
  const { space, fileId } = file;
  const notify = call.token === null ? file.lock?.userId : undefined;
  const { revision } = file.log("queued", { userId, userName }, { reason: note, notify });
  const position = formerPosition ?? revision;
  const claim = { userId, userName, kind, ttlMs, note, owner, via, keyId };
  const waiter = { space, fileId, position, ...claim, ...call };
  file.line = [...file.line, waiter].sort((a, b) => a.position - b.position);
  return waiter;
}
