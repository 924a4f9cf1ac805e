import { accessChanges, normalAccess } from "../../client/protocol/changes.ts";
import type { Access, Input, Policy } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { requirePeople } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { enforceAccess, manageable, type Reader } from "./permission.ts";
import { changeDocument, fileOf } from "./rows.ts";
import { refuseIfChanged } from "./stale-form.ts";

export const defaultAccess = ({ defaultAccess: choice }: Policy): Access => ({
  read: choice === "private" ? [] : "everyone",
  edit: choice === "everyone_edits" ? "everyone" : [],
});

export const namedIn = ({ read, edit }: Access) =>
  [read, edit].flatMap((audience) => (audience === "everyone" ? [] : audience));

/** Access as it is stored. Refuses one that names someone unknown. */
export async function checkAccess(db: Db, asked: Access) {
  const access = normalAccess(asked);
  await requirePeople(db, "access", namedIn(access));
  return access;
}

export async function shareDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  { id, access, seen }: Input<"documents.share">,
) {
  const { access: before } = await manageable(write, id, who);
  if (seen) refuseIfChanged(accessChanges(seen, before));
  const changes = accessChanges(before, access);
  if (changes.length === 0) return;
  await changeDocument(write, id, { access: await checkAccess(write.db, access) });
  write.log(fileOf(id), "access_changed", who, { detail: { changes } });
  await enforceAccess(write, locks, id, { actor: who, reason: stockReasons.accessChanged });
}
