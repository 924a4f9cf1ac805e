import { hash } from "node:crypto";
import { limits } from "../../client/protocol/limits.ts";
import { checkpointOf, personCaller, type PersonCaller } from "../accounts/callers.ts";
import { WITH_GROUPS } from "../accounts/principals.ts";
import type { View, Write } from "../journal/write.ts";
import type { Opening } from "../locks/rules/desktop.ts";
import { MEMORY_MS } from "../locks/rules/file-change.ts";
import { notFound, refuse } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { iso } from "../time.ts";
import { newAddress } from "./link-address.ts";
import type { StoredDocument } from "./rows.ts";
import { noteSitting } from "./sittings.ts";

/**
 * From when a link was made or last kept its lock. No longer than a spent token is remembered,
 * since that is how a link knows that it was forced open.
 */
export const LINK_MS = MEMORY_MS;

export async function createLink(
  write: Write,
  who: PersonCaller,
  document: StoredDocument,
  siteUrl: string,
) {
  const { secret, name, url } = newAddress(siteUrl, document.name);
  const expiresAt = await storeLink(write, who, document, { id: digest(secret), name });
  return { url, expiresAt: iso(expiresAt) };
}

/** Begins a link's sitting on the current version, and gives its expiry. One that is `ended` only reads. */
export async function storeLink(
  write: Write,
  who: PersonCaller,
  document: StoredDocument,
  { id, name, ended = false }: { id: string; name: string; ended?: boolean },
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

  const { id: documentId, version } = document;
  const expiresAt = now + LINK_MS;
  await db.editLink.create({
    data: { id, documentId, personId, keyId: who.keyId, name, expiresAt },
  });
  const sitting = { linkId: id, version, ended };
  await noteSitting(write, { documentId, personId, way: "link", ref: id }, sitting);
  return expiresAt;
}

export const LINK_ENDED = notFound("This link has ended. Open the document again from its page.");

/** The link with its sitting, and the person for whom it acts. */
export async function findLink(view: View, secret: string, id = digest(secret)) {
  const { db, now } = view;
  const row = await db.editLink.findFirst({
    where: { id, expiresAt: { gt: now } },
    include: { person: WITH_GROUPS, sitting: true },
  });
  if (!row?.sitting) refuse(LINK_ENDED);
  const { person, sitting, ...link } = row;
  const caller = personCaller(person, {
    keyId: link.keyId,
    signInId: null,
    expiresAt: Number(link.expiresAt),
    checkedAt: checkpointOf(view),
  });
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

/** What the lock rules need to know of a link's sitting. */
export const openingOf = (link: Link): Opening => ({
  version: link.version,
  ended: link.ended,
  token: digest(tokenOf(link)),
  nextToken: digest(tokenOf({ ...link, holds: link.holds + 1 })),
});

/** With `keyId: null`, only those that a sign-in made. */
export async function dropLinks({ db }: Write, where: { personId: string; keyId?: null }) {
  await db.editLink.deleteMany({ where });
}

const PRUNE_SLICE = 2000;

export async function pruneLinks({ db, now }: Write): Promise<boolean> {
  const expired = { where: { expiresAt: { lte: now } }, limit: PRUNE_SLICE };
  return (await db.editLink.deleteMany(expired)).count === PRUNE_SLICE;
}
