import type { Event, LossReason, Refusal } from "../../../client/protocol/index.ts";
import { iso } from "../../time.ts";
import type { Actor, LockRow } from "../record.ts";
import { showLock } from "../show.ts";
import type { FileChange } from "./file-change.ts";

export const locked = (lock: LockRow): Refusal<"locked"> => ({
  ok: false,
  code: "locked",
  detail: `Locked by ${lock.userName}.`,
  lock: showLock(lock),
});

const losses: Record<LossReason, string> = {
  expired: "The lock expired.",
  broken: "The lock was forced open.",
  replaced: "The lock was taken over.",
  released: "The lock was released.",
  unknown: "This token holds no lock on this file.",
};

export const lossOf = (reason: LossReason, event?: Event): Refusal<"lock_lost"> => ({
  ok: false,
  code: "lock_lost",
  detail: losses[reason],
  reason,
  event,
});

export function lockLost(file: FileChange, actor: Actor, token: string) {
  const spent = file.spentFor(actor, token);
  const event = spent?.event ? (JSON.parse(spent.event) as Event) : undefined;
  return lossOf(spent?.reason ?? "unknown", event);
}

export function staleVersion({ version: last }: FileChange): Refusal<"stale_version"> {
  const refusal = { ok: false, code: "stale_version" } as const;
  if (!last)
    return { ...refusal, detail: "The file has no commits: its version is 0.", version: 0 };
  const { version, userId, userName } = last;
  const detail = `${userName} has saved version ${version}.`;
  return { ...refusal, detail, version, userId, userName, at: iso(last.at) };
}
