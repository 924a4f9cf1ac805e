import type { Access, Input, Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { searchText } from "../db/search-text.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { announce } from "../locks/rules/commit.ts";
import { locked } from "../locks/rules/refusals.ts";
import { refuse } from "../refusal.ts";
import { newId } from "../secrets.ts";
import {
  enforceAccess,
  fileOf,
  loadDocument,
  manageable,
  mayManage,
  NO_SUCH_DOCUMENT,
  storeAccess,
  type Reader,
} from "./access.ts";
import { attach, loosen, type Received } from "../content/content.ts";
import { dropSittings, keepName, noteUpload } from "./sittings.ts";
import { refuseIfChanged } from "./stale-form.ts";
import { addVersion } from "./versions.ts";

export async function createDocument(
  write: Write,
  locks: Locks,
  owner: Someone,
  { name, access, content }: { name: string; access: Access; content: Received },
) {
  const id = newId();
  const { revision } = write.log(fileOf(id), "created", owner, { detail: { name } });
  const version = await locks.apply(write, fileOf(id), (file) => announce(file, owner));
  await write.db.document.create({
    data: {
      id,
      name,
      searchText: searchText(name),
      ownerId: owner.userId,
      everyoneReads: false,
      everyoneEdits: false,
      createdAt: write.now,
      revision,
      version,
      size: content.size,
      savedAt: write.now,
      savedById: owner.userId,
      savedByName: owner.userName,
    },
  });
  await storeAccess(write, id, access);
  await attach(write, content);
  await addVersion(write, id, owner, { ...content, version });
  await noteUpload(write, { documentId: id, personId: owner.userId }, version);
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
  const { name: formerName } = await manageable(write.db, id, who);
  if (seen !== undefined && seen !== formerName) {
    refuseIfChanged([{ field: "name", before: seen, after: formerName }]);
  }
  await refuseIfAnotherHolds(write, locks, id, who);
  if (name === formerName) return;
  await keepName(write, id, formerName);
  const { revision } = write.log(fileOf(id), "renamed", who, { detail: { name, formerName } });
  await write.db.document.update({
    where: { id },
    data: { name, searchText: searchText(name), revision },
  });
}

export async function deleteDocument(write: Write, locks: Locks, who: Reader, id: string) {
  const { name } = await manageable(write.db, id, who);
  await refuseIfAnotherHolds(write, locks, id, who);
  const { revision } = write.log(fileOf(id), "deleted", who, { detail: { name } });
  await write.db.document.update({ where: { id }, data: { deletedAt: write.now, revision } });
  await enforceAccess(write, locks, id, {
    actor: who,
    reason: stockReasons.deleted,
    letGo: true,
  });
}

async function inBin({ db }: Write, id: string, who: Reader) {
  const document = await loadDocument(db, id);
  const found = document && document.deletedAt !== null && mayManage(document, who);
  return found ? document : refuse(NO_SUCH_DOCUMENT);
}

export async function recoverDocument(write: Write, who: Reader, id: string) {
  const { name } = await inBin(write, id, who);
  const { revision } = write.log(fileOf(id), "recovered", who, { detail: { name } });
  await write.db.document.update({ where: { id }, data: { deletedAt: null, revision } });
}

export async function purgeDocument(write: Write, who: Reader, id: string) {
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
  await db.document.delete({ where: { id } });
  await db.fileVersion.deleteMany({ where: fileOf(id) });
  write.log(fileOf(id), "purged", who, { detail: { name } });
}
