import { inOrder, stepChanges, type StepPlan } from "../../client/protocol/changes.ts";
import type {
  Change,
  DocumentEventType,
  Input,
  Refusal,
  Someone,
} from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { whyNot } from "../access/may.ts";
import { requirePeople } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { staleVersion } from "../locks/rules/refusals.ts";
import { invalid, refuse } from "../refusal.ts";
import { iso } from "../time.ts";
import { assign } from "./assigning.ts";
import { refuseIfAnotherHolds } from "./lifecycle.ts";
import { enforceAccess, manageable, readable, type Reader } from "./permission.ts";
import { changeDocument, fileOf, type StoredDocument } from "./rows.ts";
import { refuseIfChanged } from "./stale-form.ts";

export async function setSteps(write: Write, locks: Locks, who: Reader, input: Input<"steps.set">) {
  const document = await manageable(write, input.id, who);
  if (input.seen) refuseIfChanged(stepChanges(input.seen, document.steps));
  const steps = await stepsAskedFor(write, who, input);
  const named = (plan: StepPlan[]) => [...new Set(plan.flatMap((step) => step.handlers))];
  await requirePeople(write.db, "steps", named(steps), named(document.steps));
  // A document under way stays where it is, so that mending a later step restarts nothing.
  const wasFinished = document.step === document.steps.length;
  const kept = wasFinished ? steps.length : Math.min(document.step ?? 0, steps.length - 1);
  await changeSteps(write, locks, who, document, steps, steps.length === 0 ? null : kept);
}

async function stepsAskedFor(write: Write, who: Reader, { steps, copyFrom }: Input<"steps.set">) {
  if (steps && !copyFrom) return steps;
  if (steps || !copyFrom) refuse(invalid("steps", "give either this or copyFrom"));
  const source = await readable(write, copyFrom, who);
  if (source.step === null) refuse(invalid("copyFrom", "that document has no steps"));
  return source.steps;
}

export function changeSteps(
  write: Write,
  locks: Locks,
  who: Someone,
  document: StoredDocument,
  asked: StepPlan[],
  to: number | null,
) {
  const steps = asked.map(({ name, handlers }) => ({ name, handlers: inOrder(handlers) }));
  const changes = stepChanges(document.steps, steps);
  return moveTo(write, locks, who, document, { type: "steps_changed", to, steps, changes });
}

export async function whyNotMove(
  db: Db,
  document: StoredDocument,
  who: Reader,
  position: number,
): Promise<Refusal | undefined> {
  if (document.step === null) return invalid("id", "this document has no steps");
  return (await movedSince(db, document, position)) ?? whyNot(who.principals, "edit", document);
}

/** First move wins: whoever saw an earlier `position` is told who moved the step, and when. */
async function movedSince(
  db: Db,
  document: StoredDocument,
  position: number,
): Promise<Refusal | undefined> {
  if (position === document.stepRevision) return undefined;
  const move = await db.event.findUnique({ where: { revision: document.stepRevision } });
  return {
    ok: false,
    code: "stale_version",
    cause: "step_moved",
    detail: `${move?.userName ?? "Someone"} has already moved this document's step.`,
    version: document.version,
    ...(move && { userId: move.userId, userName: move.userName, at: iso(move.at) }),
  };
}

/** Submits or returns the current step. */
export async function moveStep(
  write: Write,
  locks: Locks,
  who: Reader,
  type: "submitted" | "returned",
  { id, version, position, comment }: Input<"steps.submit">,
) {
  const document = await readable(write, id, who);
  const refusal = await whyNotMove(write.db, document, who, position);
  if (refusal) refuse(refusal);
  await refuseIfAnotherHolds(write, locks, id, who);
  if (version !== document.version) refuse(await locks.apply(write, fileOf(id), staleVersion));
  const to = Number(document.step) + (type === "submitted" ? 1 : -1);
  if (to < 0) refuse(invalid("id", "the document is on its first step, with none to return to"));
  await moveTo(write, locks, who, document, { type, to, comment });
}

export async function reopen(
  write: Write,
  locks: Locks,
  who: Reader,
  input: Input<"steps.reopen">,
) {
  const document = await manageable(write, input.id, who);
  const moved =
    input.position !== undefined && (await movedSince(write.db, document, input.position));
  if (moved) refuse(moved);
  const { length } = document.steps;
  if (document.step !== length) refuse(invalid("id", "this document is not finished"));
  if (input.step >= length) refuse(invalid("step", `must be below ${length}`));
  await moveTo(write, locks, who, document, {
    type: "reopened",
    to: input.step,
    comment: input.comment,
  });
}

interface Move {
  type: Extract<DocumentEventType, "submitted" | "returned" | "reopened" | "steps_changed">;
  to: number | null;
  steps?: StepPlan[];
  comment?: string;
  changes?: Change[];
}

async function moveTo(
  write: Write,
  locks: Locks,
  who: Someone,
  before: StoredDocument,
  move: Move,
) {
  const { type, to, steps = before.steps, comment: reason, changes } = move;
  const documentId = before.id;
  const file = fileOf(documentId);
  const handled = type === "submitted" || type === "returned";

  const detail = { step: steps[Number(handled ? before.step : to)]?.name, changes };
  const { revision } = write.log(file, type, who, { reason, version: before.version, detail });
  await changeDocument(write, documentId, { steps, step: to, stepRevision: revision, revision });

  const step = steps[to ?? -1];
  const knewAlready = type === "steps_changed" ? before.steps[before.step ?? -1]?.handlers : [];
  await assign(
    write,
    file,
    { handlers: step?.handlers ?? [], knewAlready: knewAlready ?? [] },
    {
      actor: who,
      reason,
      detail: { step: step?.name, returned: type === "returned" || undefined },
    },
  );
  // The submitter's own lock ends here, or it would keep the next step's handlers out.
  await enforceAccess(write, locks, documentId, {
    actor: who,
    reason: stockReasons.stepMoved,
    actorLetsGo: handled,
  });
}
