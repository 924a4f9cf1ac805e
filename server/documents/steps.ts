import { stepChanges, type StepPlan } from "../../client/protocol/changes.ts";
import type {
  Change,
  DocumentEventType,
  Input,
  Refusal,
  Someone,
} from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { requirePeople, someoneOf } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { staleVersion } from "../locks/rules/refusals.ts";
import { invalid, refuse } from "../refusal.ts";
import { iso } from "../time.ts";
import {
  enforceAccess,
  fileOf,
  manageable,
  readable,
  whyNotEdit,
  type Guarded,
  type Reader,
} from "./access.ts";
import { refuseIfAnotherHolds } from "./lifecycle.ts";
import { refuseIfChanged } from "./stale-form.ts";

const stepsOf = (db: Db, documentId: string) =>
  db.step.findMany({ where: { documentId }, orderBy: { index: "asc" } });

const planOf = async (db: Db, { id, handlers }: Guarded): Promise<StepPlan[]> =>
  (await stepsOf(db, id)).map(({ index, name }) => ({
    name,
    handlers: handlers.filter((row) => row.step === index).map((row) => row.personId),
  }));

export async function setSteps(write: Write, locks: Locks, who: Reader, input: Input<"steps.set">) {
  const { db } = write;
  const document = await manageable(db, input.id, who);
  const documentId = document.id;
  const before = await planOf(db, document);
  if (input.seen) refuseIfChanged(stepChanges(input.seen, before));
  const steps = await stepsAskedFor(db, who, input);
  await requirePeople(db, "steps", [...new Set(steps.flatMap((step) => step.handlers))]);

  const wasFinished = document.step !== null && !document.handlers.some((row) => row.current);
  await db.step.deleteMany({ where: { documentId } });
  await db.handler.deleteMany({ where: { documentId } });
  await db.step.createMany({ data: steps.map(({ name }, index) => ({ documentId, index, name })) });
  await db.handler.createMany({
    data: steps.flatMap(({ handlers }, step) =>
      [...new Set(handlers)].map((personId) => ({ documentId, step, personId, current: false })),
    ),
  });
  // A document under way stays where it is, so that mending a later step restarts nothing.
  const kept = wasFinished ? steps.length : Math.min(document.step ?? 0, steps.length - 1);
  const to = steps.length === 0 ? null : kept;
  const changes = stepChanges(before, steps);
  await moveTo(write, locks, who, document, { type: "steps_changed", to, changes });
}

async function stepsAskedFor(db: Db, who: Reader, { steps, copyFrom }: Input<"steps.set">) {
  if (steps && !copyFrom) return steps;
  if (steps || !copyFrom) refuse(invalid("steps", "give either this or copyFrom"));
  const source = await readable(db, copyFrom, who);
  if (source.step === null) refuse(invalid("copyFrom", "that document has no steps"));
  return planOf(db, source);
}

export async function whyNotMove(
  db: Db,
  document: Guarded,
  who: Reader,
  position: number,
): Promise<Refusal | undefined> {
  if (document.step === null) return invalid("id", "this document has no steps");
  return (await movedSince(db, document, position)) ?? whyNotEdit(document, who);
}

/** First move wins: whoever saw an earlier `position` is told who moved the step, and when. */
async function movedSince(
  db: Db,
  document: Guarded,
  position: number,
): Promise<Refusal | undefined> {
  if (position === Number(document.stepRevision)) return undefined;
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
  const document = await readable(write.db, id, who);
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
  const document = await manageable(write.db, input.id, who);
  const moved =
    input.position !== undefined && (await movedSince(write.db, document, input.position));
  if (moved) refuse(moved);
  const { length } = await stepsOf(write.db, document.id);
  if (document.step !== length) refuse(invalid("id", "this document is not finished"));
  if (input.step >= length) refuse(invalid("step", `must be below ${length}`));
  await moveTo(write, locks, who, document, {
    type: "reopened",
    to: input.step,
    comment: input.comment,
  });
}

/** Gives one document's ownership and steps to a successor. */
export async function replacePerson(
  write: Write,
  locks: Locks,
  document: Guarded,
  { userId, successor, actor }: { userId: string; successor: Someone; actor: Someone },
) {
  const { db } = write;
  const documentId = document.id;
  if (document.ownerId === userId) {
    await db.document.update({ where: { id: documentId }, data: { ownerId: successor.userId } });
    const changes = [{ field: "owner", before: userId, after: successor.userId }];
    write.log(fileOf(documentId), "owner_changed", successor, { actor, detail: { changes } });
  }
  const theirs = document.handlers.filter((row) => row.personId === userId);
  if (theirs.length === 0) {
    return enforceAccess(write, locks, documentId, {
      actor,
      reason: stockReasons.newOwner,
    });
  }
  const shared = (step: number) =>
    document.handlers.some((row) => row.step === step && row.personId === successor.userId);
  await db.handler.deleteMany({ where: { documentId, personId: userId } });
  await db.handler.createMany({
    data: theirs
      .filter((row) => !shared(row.step))
      .map((row) => ({ ...row, personId: successor.userId })),
  });
  const before = await planOf(db, document);
  const after = before.map(({ name, handlers }) => ({
    name,
    handlers: handlers.map((id) => (id === userId ? successor.userId : id)),
  }));
  const changes = stepChanges(before, after);
  await moveTo(write, locks, actor, document, {
    type: "steps_changed",
    to: document.step,
    changes,
  });
}

interface Move {
  type: Extract<DocumentEventType, "submitted" | "returned" | "reopened" | "steps_changed">;
  to: number | null;
  comment?: string;
  changes?: Change[];
}

async function moveTo(write: Write, locks: Locks, who: Someone, before: Guarded, move: Move) {
  const { db } = write;
  const { type, to, comment: reason, changes } = move;
  const documentId = before.id;
  const file = fileOf(documentId);
  const steps = await stepsOf(db, documentId);
  const handled = type === "submitted" || type === "returned";

  const detail = { step: steps[Number(handled ? before.step : to)]?.name, changes };
  const { revision } = write.log(file, type, who, { reason, version: before.version, detail });
  await db.document.update({
    where: { id: documentId },
    data: { step: to, stepRevision: revision, revision },
  });
  await db.handler.updateMany({ where: { documentId }, data: { current: false } });
  const step = to === null ? undefined : steps[to];
  if (step) {
    const where = { documentId, step: step.index };
    await db.handler.updateMany({ where, data: { current: true } });
    const knewAlready = (personId: string) =>
      type === "steps_changed" &&
      before.handlers.some((row) => row.current && row.personId === personId);
    for (const { person } of await db.handler.findMany({ where, include: { person: true } })) {
      if (knewAlready(person.id)) continue;
      const detail = { step: step.name, returned: type === "returned" || undefined };
      write.log(file, "assigned", someoneOf(person), {
        actor: who,
        reason,
        notify: person.id,
        detail,
      });
    }
  }
  // The submitter's own lock ends here, or it would keep the next step's handlers out.
  await enforceAccess(write, locks, documentId, {
    actor: who,
    reason: stockReasons.stepMoved,
    letGo: handled,
  });
}
