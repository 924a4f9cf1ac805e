// Release 0.1.0 stored no sign-offs. Its log says who submitted a step of which name, and no more.
import type { SignOff, Someone } from "../../client/protocol/index.ts";
import { newRun, type Run, type Signature, type Step } from "./run.ts";
import { MOVES_KEPT } from "./run-change.ts";

export const OLD_MOVES = ["submitted", "returned", "reopened", "steps_changed"];

export interface OldEvent extends Someone {
  revision: number;
  at: number;
  type: string;
  version: number | null;
  reason: string | null;
  /** Its name. */
  step: string | undefined;
}

type Voiding = Pick<Signature, "voidedAt" | "voidedBy">;

/**
 * Walks a document's events back from where it stands, since the log's old end may be gone.
 * `events` are its `OLD_MOVES` and its `created`, oldest first.
 */
function rebuildSignOffs(steps: readonly Step[], step: number, events: OldEvent[]) {
  const signOffs: Signature[] = [];
  /** What next undid a sign-off of each step, and what next changed the steps. */
  const undone = new Map<number, Voiding>();
  let changed: Voiding | undefined;
  /** Where it stood just after the event, and the first step whose standing sign-off is found. */
  let [stood, found] = [step, step];
  /** Returns whose submit is yet to be met. That holds wherever a later change has put its step. */
  let returns: Voiding[] = [];
  let whole = events[0]?.type === "created";

  for (const event of events.toReversed()) {
    const { type, revision, at, userId, userName, reason: comment, step: name = "" } = event;
    const by = (voidedBy: SignOff["voidedBy"]) => ({ voidedAt: at, voidedBy });
    if (type === "steps_changed") changed = by("change");
    if (type === "returned") {
      undone.set(stood++, by("return"));
      returns.push(by("return"));
    } else if (type !== "submitted") returns = [];
    if (type === "reopened") {
      const named = steps.findLastIndex((one, place) => place <= stood && one.name === name);
      if (named >= 0) stood = named;
      while (stood < steps.length) undone.set(stood++, by("reopen"));
    }
    if (type !== "submitted") continue;

    const index = steps.findLastIndex((one, place) => place < stood && one.name === name);
    const undoing = returns.pop() ?? undone.get(index);
    const stands = index >= 0 && index < found && !undoing;
    if (stands) found = index;
    if (index < 0 && found > 0) whole = false;
    stood = index < 0 ? Math.max(stood - 1, 0) : index;
    const voiding = stands ? undefined : (undoing ?? changed ?? by("change"));
    signOffs.unshift({
      ...{ revision, at, userId, userName, comment, forId: null, version: event.version ?? 0 },
      ...{ stepId: steps[index]?.id ?? "", step: name, voidedAt: null, voidedBy: null, ...voiding },
    });
  }
  const signed = new Set(signOffs.flatMap((one) => (one.voidedAt === null ? one.stepId : [])));
  const unsigned = steps.slice(0, step).filter(({ id }) => !signed.has(id));
  // Where the log accounts for every submit, a step without one was skipped.
  return { signOffs, unrecorded: whole ? [] : unsigned.map(({ id }) => id) };
}

/** The owner stands for the starter, whom 0.1.0 did not know. */
export function rebuildRun(
  { steps, step, ownerId }: { steps: readonly Step[]; step: number; ownerId: string },
  events: OldEvent[],
  now: number,
) {
  const { signOffs, unrecorded } = rebuildSignOffs(steps, step, events);
  const moves = events.filter(({ type }) => OLD_MOVES.includes(type));
  const asked = steps[step]?.handlers;
  // Only those who are still named, so that the upgrade lets nobody read who could not before.
  const acted = steps.map(({ id, handlers }): [string, string[]] => [
    id,
    handlers.filter((one) => signOffs.some((it) => it.stepId === id && it.userId === one)),
  ]);
  const run: Run = {
    ...newRun(ownerId, null),
    state: asked ? "running" : "finished",
    round: asked ? { asked, added: [], signed: [], beganAt: moves.at(-1)?.at ?? now } : null,
    acted: Object.fromEntries(acted),
    moves: moves
      .map(({ userId, userName, at }, i) => ({
        userId,
        userName,
        at,
        from: moves[i - 1]?.revision ?? 0,
      }))
      .slice(-MOVES_KEPT),
    comment: moves.at(-1)?.reason ?? null,
    unrecorded,
  };
  return { run, signOffs };
}
