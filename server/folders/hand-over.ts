import { accessChanges, normalAccess } from "../../client/protocol/changes.ts";
import type { Access, Someone } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { loadFolder } from "../documents/folder-rows.ts";
import { enforceAccess } from "../documents/permission.ts";
import { changeDocument, fileOf, loadDocument, type StoredDocument } from "../documents/rows.ts";
import { bare, carryOut, decide } from "../documents/runs/applying.ts";
import { changesOfAccess } from "../documents/sharing.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { succeed } from "../workflow/planning.ts";
import { hasFlow, readersOf } from "../workflow/run.ts";
import { storeSharing } from "./lifecycle.ts";

/** Few enough that other writes are not kept waiting. */
const HAND_OVER_SLICE = 10;

interface HandOver {
  userId: string;
  successor: Someone;
  actor: Someone;
}

/** Gives a successor some of the documents that name a person. Says which. */
export async function handOverSome(write: Write, locks: Locks, terms: HandOver) {
  const rows = await write.db.listing.findMany({
    where: { principal: terms.userId, list: { in: ["all", "bin", "none"] } },
    take: HAND_OVER_SLICE,
  });
  for (const { documentId } of rows) {
    const document = await loadDocument(write.source, documentId);
    if (document) await handOver(write, locks, document, terms);
  }
  return rows.map(({ documentId }) => documentId);
}

/** The same for one folder. */
export async function handOverFolder(write: Write, locks: Locks, terms: HandOver) {
  const row = await write.db.folderListing.findFirst({ where: { principal: terms.userId } });
  const folder = await loadFolder(write.source, row?.folderId);
  if (!folder?.access) return [];
  const access = replacedIn(folder.access, terms);
  const changes = accessChanges(folder.access, access);
  await storeSharing(write, locks, terms.actor, folder.id, access, changes);
  return [folder.id];
}

const replaced = (ids: string[], { userId, successor }: HandOver) =>
  ids.map((one) => (one === userId ? successor.userId : one));

function replacedIn({ read, edit, manage }: Access, terms: HandOver) {
  const within = (who: Access["read"]) => (who === "everyone" ? who : replaced(who, terms));
  return normalAccess({
    read: within(read),
    edit: within(edit),
    manage: manage && replaced(manage, terms),
  });
}

async function handOver(write: Write, locks: Locks, document: StoredDocument, terms: HandOver) {
  const { userId, successor, actor } = terms;
  const { id } = document;

  if (document.ownerId === userId) {
    await changeDocument(write, id, { ownerId: successor.userId });
    const changes = [{ field: "owner", before: userId, after: successor.userId }];
    write.log(fileOf(id), "owner_changed", successor, { actor, detail: { changes } });
  }
  const access = document.access && replacedIn(document.access, terms);
  const changes = changesOfAccess(document, { access, folder: document.folder });
  if (changes.length > 0) {
    await changeDocument(write, id, { access });
    write.log(fileOf(id), "access_changed", actor, { detail: { changes } });
  }
  if (hasFlow(document) && Object.values(readersOf(document)).flat().includes(userId)) {
    const rule = succeed(userId, successor.userId);
    return carryOut(write, locks, await decide(write, document, bare(actor), rule));
  }
  const reason = document.ownerId === userId ? stockReasons.newOwner : stockReasons.accessChanged;
  return enforceAccess(write, locks, id, { actor, reason });
}
