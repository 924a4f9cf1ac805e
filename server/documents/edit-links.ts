import { hash } from "node:crypto";
import type { Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import type { PersonCaller } from "../accounts/callers.ts";
import { someoneOf } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import type { View, Write } from "../journal/write.ts";
import { tokensOf, type Actor, type LockRow } from "../locks/record.ts";
import { acquire, type Hold } from "../locks/rules/acquire.ts";
import { MEMORY_MS, type FileChange } from "../locks/rules/file-change.ts";
import { locked, lockLost, staleVersion } from "../locks/rules/refusals.ts";
import { forbidden, notFound, refuse } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { iso } from "../time.ts";
import type { Guarded } from "./access.ts";
import { newAddress } from "./link-address.ts";
import { noteSitting } from "./sittings.ts";

/**
 * From when a link was made or last kept its lock. No longer than a spent token is remembered,
 * since that is how a link knows that it was forced open.
 */
export const LINK_MS = MEMORY_MS;

export async function createLink(
  write: Write,
  who: PersonCaller,
  document: Guarded,
  siteUrl: string,
) {
  const { db, now } = write;
  const personId = who.userId;
  const surplus = await db.editLink.findMany({
    where: { personId },
    orderBy: { expiresAt: "desc" },
    skip: limits.editLinksPerPerson - 1,
  });
  // One that has held a lock may have unsaved work behind it.
  await db.editLink.deleteMany({
    where: { id: { in: surplus.map(({ id }) => id) }, sitting: { holds: 0 } },
  });

  const { secret, name, url } = newAddress(siteUrl, document.name);
  const { id: documentId, version } = document;
  const expiresAt = now + LINK_MS;
  const id = digest(secret);
  await db.editLink.create({
    data: { id, documentId, personId, keyId: who.keyId, name, expiresAt },
  });
  await noteSitting(write, { documentId, personId, way: "link", ref: id }, { linkId: id, version });
  return { url, expiresAt: iso(expiresAt) };
}

/** The link with its sitting, and the person for whom it acts. */
export async function findLink({ db, now, accountsRevision }: View, secret: string) {
  const row = await db.editLink.findFirst({
    where: { id: digest(secret), expiresAt: { gt: now } },
    include: { person: true, sitting: true },
  });
  if (!row?.sitting)
    refuse(notFound("This link has ended. Open the document again from its page."));
  const { person, sitting, ...link } = row;
  const caller: PersonCaller = {
    type: "person",
    ...someoneOf(person),
    admin: person.admin,
    keyId: link.keyId,
    signInId: null,
    expiresAt: Number(link.expiresAt),
    accountsRevision,
  };
  return { ...sitting, ...link, secret, caller };
}

export type Link = Awaited<ReturnType<typeof findLink>>;

/**
 * The lock token of a link's latest hold. It is derived, not stored, because a program looks for its
 * token in the lock's description and the database keeps only digests.
 */
export const tokenOf = ({ secret, holds }: Pick<Link, "secret" | "holds">) =>
  hash("sha256", `${secret} ${holds}`).replace(
    /^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/,
    "opaquelocktoken:$1-$2-4$3-8$4-$5",
  );

export const isHeldThrough = (lock: LockRow | null, link: Link) =>
  lock !== null && tokensOf(lock).includes(digest(tokenOf(link)));

/** The program of the link's last hold never closed the document, and may wake with an old copy. */
export const mayStillBeOpen = (file: FileChange, actor: Actor, link: Link) =>
  isHeldThrough(file.lock, link) ||
  file.spentFor(actor, digest(tokenOf(link)))?.reason === "expired";

/** A person's own check-out, or the lock of a program of theirs, which may have crashed. */
export const yieldsTo = (lock: LockRow, { personId }: Link) =>
  lock.userId === personId && (lock.kind === "checkout" || lock.via !== null);

/** The rule for a link's next hold. `file` must be loaded with the token of the one before. */
export function lockThrough(
  file: FileChange,
  actor: Actor,
  link: Link,
  terms: { ttlMs: number; via: string },
): Hold | Refusal {
  const { lock } = file;
  if (lock && !yieldsTo(lock, link)) return locked(lock);
  if (link.version !== file.currentVersion) return staleVersion(file);
  // After losing its lock, LibreOffice quietly takes another and saves.
  const former = digest(tokenOf(link));
  const loss = file.spentFor(actor, former)?.reason;
  if (loss === "broken" || loss === "replaced") return lockLost(file, actor, former);
  if (link.ended) return forbidden("This link can no longer edit. Open the document again.");

  const { userId, userName, keyId } = actor;
  const token = digest(tokenOf({ ...link, holds: link.holds + 1 }));
  const claim = { userId, userName, keyId, note: null, owner: null, ...terms };
  return acquire(file, actor, { ...claim, kind: "edit", token, replace: lock?.fence });
}

/** With `keyId: null`, only those that a sign-in made. */
export async function dropLinks({ db }: Write, where: { personId: string; keyId?: null }) {
  await db.editLink.deleteMany({ where });
}

export async function linkedDocuments(db: Db, personId: string) {
  return (await db.editLink.findMany({ where: { personId } })).map((link) => link.documentId);
}

const PRUNE_SLICE = 2000;

export async function pruneLinks({ db, now }: Write): Promise<boolean> {
  const expired = { where: { expiresAt: { lte: now } }, limit: PRUNE_SLICE };
  return (await db.editLink.deleteMany(expired)).count === PRUNE_SLICE;
}
