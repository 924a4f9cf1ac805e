import type { Someone } from "../../client/protocol/index.ts";
import { may } from "../access/may.ts";
import { loadPrincipals } from "../accounts/principals.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { enforceAccess } from "./permission.ts";
import { loadDocuments } from "./rows.ts";

/** After these people have lost a principal: ends their locks, places and links that depended on it. */
export async function enforceRightsOf(
  write: Write,
  locks: Locks,
  userIds: string[],
  terms: { actor: Someone; reason: string },
) {
  if (userIds.length === 0) return;
  const { db } = write;
  const where = { space: DOCUMENTS, userId: { in: userIds } };
  const query = { where, select: { userId: true, fileId: true } } as const;
  const links = await db.editLink.findMany({
    where: { personId: { in: userIds } },
    select: { personId: true, documentId: true },
  });
  const claims = [
    ...(await db.fileLock.findMany(query)),
    ...(await db.waiter.findMany(query)),
    ...links.map((link) => ({ userId: link.personId, fileId: link.documentId })),
  ];
  const principalsOf = await loadPrincipals(
    db,
    claims.map((claim) => claim.userId),
  );
  const documentOf = await loadDocuments(
    write.source,
    claims.map((claim) => claim.fileId),
  );
  const lost = claims.filter((one) => !may(principalsOf(one.userId), documentOf(one.fileId)).edit);
  await enforceAccess(write, locks, [...new Set(lost.map((claim) => claim.fileId))], terms);
}
