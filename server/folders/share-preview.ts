import type { Access, Input } from "../../client/protocol/index.ts";
import { may, placeFacts } from "../access/may.ts";
import { loadPrincipals } from "../accounts/principals.ts";
import type { Owned } from "../documents/explain.ts";
import { folderTo, manageable, type Reader } from "../documents/permission.ts";
import { fileOf, loadDocuments } from "../documents/rows.ts";
import { planSharing } from "../documents/sharing.ts";
import type { View } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { loadClaimed } from "./inside.ts";

/** Something as it would be if it, or folders above it, had this access of their own. */
function supposing<Thing extends Owned>(plans: Map<string, Access | null>, thing: Thing): Thing {
  const folder = thing.folder && supposing(plans, thing.folder);
  const access = plans.has(thing.id) ? (plans.get(thing.id) ?? null) : thing.access;
  return { ...thing, access, folder, ...placeFacts(access, folder, thing.ownerId) };
}

export async function previewSharing(
  view: View,
  locks: Locks,
  who: Reader,
  { documentIds, folderIds, access }: Input<"access.preview">,
) {
  const { db, source } = view;
  const things: Owned[] = [];
  const claimed = [...documentIds];
  for (const id of documentIds) things.push(await manageable(view, id, who));
  const inside = folderIds.length > 0 ? await loadClaimed(source) : undefined;
  for (const id of folderIds) {
    things.push(await folderTo("manage", view, id, who));
    claimed.push(...(inside?.get(id) ?? []));
  }
  const plans = new Map<string, Access | null>();
  for (const thing of things)
    plans.set(thing.id, (await planSharing(db, thing, { access })).access);

  const { files } = await locks.states([...new Set(claimed)].map(fileOf));
  const held = files.flatMap(({ lock }) => lock ?? []);
  const documentOf = await loadDocuments(
    source,
    held.map((lock) => lock.fileId),
  );
  const principalsOf = await loadPrincipals(
    db,
    held.map((lock) => lock.userId),
  );
  const ending = held.flatMap((lock) => {
    const document = documentOf(lock.fileId);
    if (!document || !may(who.principals, document).read) return [];
    const stays = may(principalsOf(lock.userId), supposing(plans, document)).edit;
    return stays ? [] : { ...lock, name: document.name };
  });
  const mine = things.map((thing) => may(who.principals, supposing(plans, thing)));
  const you = { read: mine.every((one) => one.read), manage: mine.every((one) => one.manage) };
  return { locks: ending, you };
}
