import { accessChanges, normalAccess } from "../../client/protocol/changes.ts";
import type { Access, Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { enforceAccess } from "./permission.ts";
import { changeDocument, fileOf, loadDocument, type StoredDocument } from "./rows.ts";
import { changeSteps } from "./steps.ts";

/** Few enough that other writes are not kept waiting. */
export const HAND_OVER_SLICE = 10;

interface HandOver {
  userId: string;
  successor: Someone;
  actor: Someone;
}

/** Gives a successor some of the documents that name a person. Says how many. */
export async function handOverSome(write: Write, locks: Locks, terms: HandOver) {
  const rows = await write.db.listing.findMany({
    where: { principal: terms.userId, list: { not: "tasks" } },
    take: HAND_OVER_SLICE,
  });
  for (const { documentId } of rows) {
    const document = await loadDocument(write.source, documentId);
    if (document) await handOver(write, locks, document, terms);
  }
  return rows.length;
}

async function handOver(write: Write, locks: Locks, document: StoredDocument, terms: HandOver) {
  const { userId, successor, actor } = terms;
  const { id } = document;
  const replace = (ids: string[]) => ids.map((one) => (one === userId ? successor.userId : one));
  const replaceIn = (who: Access["read"]) => (who === "everyone" ? who : replace(who));

  if (document.ownerId === userId) {
    await changeDocument(write, id, { ownerId: successor.userId });
    const changes = [{ field: "owner", before: userId, after: successor.userId }];
    write.log(fileOf(id), "owner_changed", successor, { actor, detail: { changes } });
  }
  const { read, edit } = document.access;
  const access = normalAccess({ read: replaceIn(read), edit: replaceIn(edit) });
  const changes = accessChanges(document.access, access);
  if (changes.length > 0) {
    await changeDocument(write, id, { access });
    write.log(fileOf(id), "access_changed", actor, { detail: { changes } });
  }
  if (document.steps.some(({ handlers }) => handlers.includes(userId))) {
    const steps = document.steps.map((step) => ({ ...step, handlers: replace(step.handlers) }));
    return changeSteps(write, locks, actor, document, steps, document.step);
  }
  const reason = document.ownerId === userId ? stockReasons.newOwner : stockReasons.accessChanged;
  return enforceAccess(write, locks, id, { actor, reason });
}
