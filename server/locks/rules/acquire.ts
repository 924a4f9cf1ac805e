import type { Refusal } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { forbidden, tooLarge } from "../../refusal.ts";
import { tokensOf, type Actor, type Claim, type LockRow } from "../record.ts";
import { reminderFor, type FileChange } from "./file-change.ts";
import { locked, lockLost } from "./refusals.ts";

export interface Request extends Claim {
  token: string;
  /** The fence of the lock to take over. */
  replace?: number;
  /** The socket that asks, if any. */
  connection?: string;
}

export interface Hold {
  lock: LockRow;
  version: number;
  now: number;
}

export function acquire(file: FileChange, actor: Actor, request: Request): Hold | Refusal {
  const taken = take(file, actor, request);
  if ("ok" in taken) return taken;
  const connection = request.connection ?? taken.connection;
  const lock = (file.lock = connection === taken.connection ? taken : { ...taken, connection });
  return { lock, version: file.currentVersion, now: file.now };
}

function take(file: FileChange, actor: Actor, request: Request): LockRow | Refusal {
  const { lock } = file;
  const { token } = request;
  if (file.spentFor(actor, token)) return lockLost(file, actor, token);
  if (!lock) return file.grant(request, token);

  const own = lock.userId === request.userId && lock.kind !== "program";
  if (tokensOf(lock).includes(token)) {
    if (!file.heldBy(actor, token)) return locked(lock);
    const checksOut = own && lock.kind === "edit" && request.kind === "checkout";
    return checksOut ? carryOn(file, lock, request) : endProvisional(file, lock);
  }
  // Before `replace`, so that reloading a page cannot cost its person their check-out.
  if (own && lock.kind === "checkout" && request.kind !== "program") {
    return carryOn(file, lock, request);
  }
  if (request.replace === lock.fence) return takeOver(file, actor, lock, request);
  if (own && request.kind === "checkout") return carryOn(file, lock, request);
  if (request.owner !== null && request.owner === lock.owner) return reenter(file, lock, request);
  return locked(lock);
}

/** A repeat changes nothing, except that it shows a provisional holder to be alive. */
export function endProvisional(file: FileChange, lock: LockRow): LockRow {
  if (lock.phase !== "provisional") return lock;
  const { now } = file;
  file.lock = { ...lock, phase: "held", lastHeartbeat: now, expiresAt: now + lock.ttlMs };
  file.logHold("rescheduled", file.lock);
  return file.lock;
}

function takeOver(file: FileChange, actor: Actor, lock: LockRow, request: Request) {
  const own = lock.userId === actor.userId;
  if (!own && !actor.replacesAnyone) return forbidden("Only an admin takes over another's lock.");
  const told = own ? {} : { notify: lock.userId, reason: request.note };
  file.end(lock, "replaced", { actor, ...told });
  return file.grant(request, request.token);
}

/** The person's own lock goes on, under its fence, with a fresh token that ends the one before. */
function carryOn(file: FileChange, lock: LockRow, request: Request): LockRow {
  const { now } = file;
  const { token, kind, ttlMs, via, keyId } = request;
  const keepsDueTime = kind === "edit" && (lock.phase === "held" || lock.phase === "editing");
  const terms: Partial<LockRow> = keepsDueTime
    ? { phase: "editing" }
    : {
        phase: "held",
        kind,
        ttlMs,
        note: request.note ?? lock.note,
        expiresAt: now + ttlMs,
        remindAt: kind === "checkout" ? reminderFor(ttlMs, now) : null,
      };
  const fresh = {
    tokens: token,
    via,
    keyId,
    lastHeartbeat: now,
    connection: null,
    awaySince: null,
  };
  const next = { ...lock, ...fresh, ...terms };
  file.hold(next, token);
  const event = file.logHold("continued", next, { token, actor: request });
  for (const former of tokensOf(lock)) {
    if (former !== token) file.spend(former, lock.userId, "replaced", event);
  }
  return next;
}

function reenter(file: FileChange, lock: LockRow, request: Request): LockRow | Refusal {
  const tokens = [...tokensOf(lock), request.token];
  if (tokens.length > limits.entriesPerLock) {
    return tooLarge("This lock is entered too many times over.", limits.entriesPerLock);
  }
  const next: LockRow = {
    ...lock,
    // The entry that was closing has been handed back, and must not keep the lock for ever.
    tokens: lock.phase === "closing" ? request.token : tokens.join(" "),
    phase: "held",
    ttlMs: Math.max(lock.ttlMs, request.ttlMs),
    lastHeartbeat: file.now,
    expiresAt: Math.max(lock.expiresAt, file.now + request.ttlMs),
  };
  file.hold(next, request.token);
  return next;
}
