import type { Input, Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { may, NO_SUCH_DOCUMENT } from "../access/may.ts";
import { logAccount } from "../accounts/account-log.ts";
import { ADMINS } from "../accounts/principals.ts";
import { loosen } from "../content/content.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { forgetVersion } from "../locks/rules/commit.ts";
import { locked } from "../locks/rules/refusals.ts";
import { forbidden, refuse } from "../refusal.ts";
import { SEALED, whyNotUnseal } from "../workflow/allowed.ts";
import { arrangeable, destination, enforceAccess, type Reader } from "./permission.ts";
import { claimName, documentAfterMove, gainsManage, pathOf, STEPS_STAY } from "./places.ts";
import { changeDocument, eraseDocument, fileOf, loadDocument } from "./rows.ts";
import { changesOfAccess } from "./sharing.ts";
import { dropSittings, keepName } from "./sittings.ts";
import { refuseIfChanged } from "./stale-form.ts";

export async function refuseIfAnotherHolds(write: Write, locks: Locks, id: string, who: Someone) {
  const lock = await locks.apply(write, fileOf(id), (file) => file.lock);
  if (lock && lock.userId !== who.userId) refuse(locked(lock));
}

export async function renameDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  { id, name, seen }: Input<"documents.rename">,
) {
  const { name: formerName, folder } = await arrangeable(write, id, who);
  if (seen !== undefined && seen !== formerName) {
    refuseIfChanged([{ field: "name", before: seen, after: formerName }]);
  }
  await refuseIfAnotherHolds(write, locks, id, who);
  if (name === formerName) return;
  await claimName(write.source, who, { kind: "document", id, name, folder });
  await keepName(write, id, formerName);
  const { revision } = write.log(fileOf(id), "renamed", who, { detail: { name, formerName } });
  await changeDocument(write, id, { name, revision });
}

export async function moveDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  { id, folderId }: Input<"documents.move">,
) {
  const document = await arrangeable(write, id, who);
  const folder = await destination(write, folderId, who);
  if (folderId === document.folderId) return;
  await refuseIfAnotherHolds(write, locks, id, who);
  const { name } = document;
  await claimName(write.source, who, { kind: "document", id, name, folder });
  const { access, ownerId } = await documentAfterMove(write.db, who, document, folder);

  const changes = changesOfAccess(document, { access, folder });
  if (ownerId !== document.ownerId) {
    changes.push({ field: "owner", before: document.ownerId, after: ownerId });
  }
  const { revision } = write.log(fileOf(id), "moved", who, { detail: { changes } });
  const place = { field: "folder", before: pathOf(document.folder), after: pathOf(folder) };
  const detail = { name, changes: [place], formerFolderId: document.folder?.id };
  logAccount(write, id, "place_changed", who, { detail });
  const moved = await changeDocument(write, id, { folderId, name, access, ownerId, revision });
  if (moved.step !== null && gainsManage(who, document, moved)) refuse(STEPS_STAY);
  await enforceAccess(write, locks, id, { actor: who, reason: stockReasons.moved });
}

export async function deleteDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  id: string,
  reason?: string,
) {
  const { name, sealedAt } = await arrangeable(write, id, who);
  const refusal = sealedAt !== null && whyNotUnseal(who, "reason", reason);
  if (refusal) refuse(refusal);
  await refuseIfAnotherHolds(write, locks, id, who);
  const { revision } = write.log(fileOf(id), "deleted", who, { reason, detail: { name } });
  await changeDocument(write, id, { deletedAt: write.now, revision });
  await enforceAccess(write, locks, id, {
    actor: who,
    reason: stockReasons.deleted,
    actorLetsGo: true,
  });
}

async function inBin({ source }: Write, id: string, who: Reader) {
  const document = await loadDocument(source, id);
  const found = document?.inBin && may(who.principals, document).arrange;
  return found ? document : refuse(NO_SUCH_DOCUMENT);
}

export async function recoverDocument(write: Write, who: Reader, id: string) {
  const { name: formerName, folder } = await inBin(write, id, who);
  const claim = { kind: "document", id, name: formerName, folder, orNumbered: true } as const;
  const name = await claimName(write.source, who, claim);
  const detail = { name, ...(name !== formerName && { formerName }) };
  const { revision } = write.log(fileOf(id), "recovered", who, { detail });
  await changeDocument(write, id, { deletedAt: null, name, revision });
}

export async function purgeDocument(write: Write, locks: Locks, who: Reader, id: string) {
  const document = await inBin(write, id, who);
  if (!may(who.principals, document).manage) refuse(forbidden("Only a manager erases for good."));
  if (document.sealedAt !== null && !who.principals.has(ADMINS)) refuse(SEALED);
  await eraseWithVersions(write, locks, who, document);
}

/** For a document whose erasure has been allowed. */
export async function eraseWithVersions(
  write: Write,
  locks: Locks,
  who: Someone,
  { id, name }: { id: string; name: string },
) {
  const { db } = write;
  const versions = await db.documentVersion.findMany({
    where: { documentId: id },
    select: { contentId: true },
  });
  await loosen(
    write,
    versions.map((version) => version.contentId),
  );
  await keepName(write, id, name);
  await dropSittings(write, id);
  await eraseDocument(write, id);
  await locks.apply(write, fileOf(id), forgetVersion);
  write.log(fileOf(id), "purged", who, { detail: { name } });
}
