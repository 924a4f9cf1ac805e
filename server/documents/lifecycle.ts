import type { Access, Input, Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { may, NO_SUCH_DOCUMENT } from "../access/may.ts";
import { attach, loosen, type Received } from "../content/content.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { announce, forgetVersion } from "../locks/rules/commit.ts";
import { locked } from "../locks/rules/refusals.ts";
import { refuse } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { enforceAccess, manageable, type Reader } from "./permission.ts";
import { changeDocument, eraseDocument, fileOf, insertDocuments, loadDocument } from "./rows.ts";
import { checkAccess } from "./sharing.ts";
import { dropSittings, keepName, noteSave, noteUpload } from "./sittings.ts";
import { refuseIfChanged } from "./stale-form.ts";
import { savedFields, storeVersion } from "./versions.ts";

export async function createDocument(
  write: Write,
  locks: Locks,
  owner: Someone,
  { name, access, content }: { name: string; access: Access; content: Received },
) {
  const id = newId();
  write.log(fileOf(id), "created", owner, { detail: { name } });
  const version = await locks.apply(write, fileOf(id), (file) => announce(file, owner));
  const first = { ...(await attach(write, content)), version };
  insertDocuments(write, [
    {
      id,
      name,
      ownerId: owner.userId,
      createdAt: write.now,
      deletedAt: null,
      access: await checkAccess(write.db, access),
      steps: [],
      step: null,
      stepRevision: 0,
      encoding: null,
      encodedThrough: null,
      ...savedFields(write, owner, first),
    },
  ]);
  await storeVersion(write, id, owner, first);
  const seat = { documentId: id, personId: owner.userId };
  await noteUpload(write, seat, version);
  await noteSave(write, seat, version);
  return { id, name, version };
}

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
  const { name: formerName } = await manageable(write, id, who);
  if (seen !== undefined && seen !== formerName) {
    refuseIfChanged([{ field: "name", before: seen, after: formerName }]);
  }
  await refuseIfAnotherHolds(write, locks, id, who);
  if (name === formerName) return;
  await keepName(write, id, formerName);
  const { revision } = write.log(fileOf(id), "renamed", who, { detail: { name, formerName } });
  await changeDocument(write, id, { name, revision });
}

export async function deleteDocument(write: Write, locks: Locks, who: Reader, id: string) {
  const { name } = await manageable(write, id, who);
  await refuseIfAnotherHolds(write, locks, id, who);
  const { revision } = write.log(fileOf(id), "deleted", who, { detail: { name } });
  await changeDocument(write, id, { deletedAt: write.now, revision });
  await enforceAccess(write, locks, id, {
    actor: who,
    reason: stockReasons.deleted,
    actorLetsGo: true,
  });
}

async function inBin({ source }: Write, id: string, who: Reader) {
  const document = await loadDocument(source, id);
  const found = document?.inBin && may(who.principals, document).manage;
  return found ? document : refuse(NO_SUCH_DOCUMENT);
}

export async function recoverDocument(write: Write, who: Reader, id: string) {
  const { name } = await inBin(write, id, who);
  const { revision } = write.log(fileOf(id), "recovered", who, { detail: { name } });
  await changeDocument(write, id, { deletedAt: null, revision });
}

export async function purgeDocument(write: Write, locks: Locks, who: Reader, id: string) {
  const { db } = write;
  const { name } = await inBin(write, id, who);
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
