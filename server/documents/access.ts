import type { Access, Policy, Refusal, Someone } from "../../client/protocol/index.ts";
import { requirePeople } from "../accounts/people.ts";
import type { Db, Prisma } from "../db/database.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { evict } from "../locks/rules/release.ts";
import { forbidden, notFound, refuse } from "../refusal.ts";
import { endSittings } from "./sittings.ts";

export type Reader = Someone & { admin: boolean };
type Rights = Pick<Reader, "userId" | "admin">;

export const fileOf = (id: string): FileKey => ({ space: DOCUMENTS, fileId: id });

const withRules = { grants: true, handlers: true } as const;

/** A document with all that decides who may do what to it. */
export type Guarded = Prisma.DocumentGetPayload<{ include: typeof withRules }>;

export const loadDocument = (db: Db, id: string) =>
  db.document.findUnique({ where: { id }, include: withRules });

export async function loadDocuments(db: Db, ids: Iterable<string>) {
  const where = { id: { in: [...new Set(ids)] } };
  const rows = await db.document.findMany({ where, include: withRules });
  return new Map(rows.map((row) => [row.id, row]));
}

export const mayManage = (document: Guarded, who: Rights) =>
  who.admin || document.ownerId === who.userId;

export function mayRead(document: Guarded | null | undefined, who: Rights): boolean {
  if (document?.deletedAt !== null) return false;
  const isMe = (row: { personId: string }) => row.personId === who.userId;
  return (
    document.everyoneReads ||
    document.everyoneEdits ||
    mayManage(document, who) ||
    document.grants.some(isMe) ||
    document.handlers.some(isMe)
  );
}

/** `mayRead` as a filter, for lists. */
export function readableBy({ userId, admin }: Rights): Prisma.DocumentWhereInput {
  if (admin) return { deletedAt: null };
  const mine = { some: { personId: userId } };
  const open = [{ everyoneReads: true }, { everyoneEdits: true }];
  return {
    deletedAt: null,
    OR: [...open, { ownerId: userId }, { grants: mine }, { handlers: mine }],
  };
}

/** The same answer whether it is missing or closed to the caller, so that neither is revealed. */
export const NO_SUCH_DOCUMENT = notFound("There is no such document, or you may not read it.");

export function whyNotEdit(document: Guarded | null, who: Rights): Refusal | undefined {
  if (!document || !mayRead(document, who)) return NO_SUCH_DOCUMENT;
  if (document.step === null) {
    const granted = document.grants.some((row) => row.personId === who.userId && row.edits);
    if (granted || document.everyoneEdits || mayManage(document, who)) return undefined;
    return forbidden("You may read this document but not edit it.", "may_not_edit");
  }
  const handlers = document.handlers.filter((row) => row.current);
  if (handlers.some((row) => row.personId === who.userId)) return undefined;
  return handlers.length === 0
    ? forbidden("The last step is done. The document is read-only until reopened.", "finished")
    : forbidden("Only the current step's handlers may edit this document.", "not_handler");
}

export async function readable(db: Db, id: string, who: Rights): Promise<Guarded> {
  const document = await loadDocument(db, id);
  return document && mayRead(document, who) ? document : refuse(NO_SUCH_DOCUMENT);
}

export async function editable(db: Db, id: string, who: Rights): Promise<Guarded> {
  const document = await readable(db, id, who);
  const refusal = whyNotEdit(document, who);
  return refusal ? refuse(refusal) : document;
}

export async function manageable(db: Db, id: string, who: Rights): Promise<Guarded> {
  const document = await readable(db, id, who);
  return mayManage(document, who) ? document : refuse(forbidden("Only the owner or an admin may."));
}

export const defaultAccess = ({ defaultAccess: choice }: Policy): Access => ({
  read: choice === "private" ? [] : "everyone",
  edit: choice === "everyone_edits" ? "everyone" : [],
});

export async function storeAccess({ db }: Write, documentId: string, { read, edit }: Access) {
  const named = (audience: Access["read"]) => (audience === "everyone" ? [] : audience);
  const people = [...new Set([...named(read), ...named(edit)])];
  await requirePeople(db, "access", people);
  await db.document.update({
    where: { id: documentId },
    data: { everyoneReads: read === "everyone", everyoneEdits: edit === "everyone" },
  });
  await db.grant.deleteMany({ where: { documentId } });
  await db.grant.createMany({
    data: people.map((personId) => ({
      documentId,
      personId,
      edits: named(edit).includes(personId),
    })),
  });
}

/**
 * Ends the lock, places and links of all who can no longer edit. Every write that narrows access ends
 * with this, which is why a live token needs no further check. With `letGo`, the actor's own lock
 * is released first, and no waiter who must go is served in between.
 */
export async function enforceAccess(
  write: Write,
  locks: Locks,
  id: string,
  { actor, reason, letGo = false }: { actor: Someone; reason: string; letGo?: boolean },
) {
  const document = await loadDocument(write.db, id);
  const admins = await write.db.person.findMany({ where: { admin: true }, select: { id: true } });
  const mustGo = ({ userId }: { userId: string }) =>
    whyNotEdit(document, { userId, admin: admins.some((admin) => admin.id === userId) }) !==
    undefined;
  await locks.apply(write, fileOf(id), (file) => {
    if (letGo && file.lock?.userId === actor.userId) file.end(file.lock, "released");
    evict(file, actor, reason, mustGo);
  });
  // Kept rather than deleted, so that what their programs still upload becomes a draft.
  await endSittings(write, id, (userId) => mustGo({ userId }));
}
