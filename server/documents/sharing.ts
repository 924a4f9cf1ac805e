import { accessChanges, normalAccess } from "../../client/protocol/changes.ts";
import type { Access, Change, Input, Policy } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { requirePeople } from "../accounts/people.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { invalid, refuse } from "../refusal.ts";
import { accessOf, type Placed } from "./folder-rows.ts";
import { enforceAccess, manageable, type Reader } from "./permission.ts";
import { changeDocument, fileOf } from "./rows.ts";
import { refuseIfChanged } from "./stale-form.ts";

export const defaultAccess = ({
  defaultAccess: choice,
}: Pick<Policy, "defaultAccess">): Access => ({
  read: choice === "private" ? [] : "everyone",
  edit: choice === "everyone_edits" ? "everyone" : [],
});

export const namedIn = ({ read, edit, manage = [] }: Access) =>
  [read, edit, manage].flatMap((audience) => (audience === "everyone" ? [] : audience));

/** Access as it is stored. Refuses one that newly names someone unknown. */
export async function checkAccess(db: Db, asked: Access, before?: Access) {
  const access = normalAccess(asked);
  await requirePeople(db, "access", namedIn(asked), before && namedIn(before));
  return access;
}

/** The own access that a request gives something, and how that differs from what it had. */
export async function planSharing(
  db: Db,
  thing: Placed,
  { access: asked, seen }: Omit<Input<"documents.share">, "id">,
) {
  const before = accessOf(thing);
  const { manage } = before;
  if (seen) refuseIfChanged(accessChanges({ ...seen, manage: seen.manage ?? manage }, before));
  if (!asked && !thing.folder) refuse(invalid("access", "at the top there is nothing to inherit"));
  const access =
    asked && (await checkAccess(db, { ...asked, manage: asked.manage ?? manage }, before));
  return { access, changes: changesOfAccess(thing, { access, folder: thing.folder }) };
}

type Shared = Pick<Placed, "access" | "folder">;

export function changesOfAccess(before: Shared, after: Shared): Change[] {
  const inherits = { field: "inherits", before: !before.access, after: !after.access };
  const changes = accessChanges(accessOf(before), accessOf(after));
  return inherits.before === inherits.after ? changes : [inherits, ...changes];
}

export async function shareDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  { id, ...asked }: Input<"documents.share">,
) {
  const { access, changes } = await planSharing(write.db, await manageable(write, id, who), asked);
  if (changes.length === 0) return;
  await changeDocument(write, id, { access });
  write.log(fileOf(id), "access_changed", who, { detail: { changes } });
  await enforceAccess(write, locks, id, { actor: who, reason: stockReasons.accessChanged });
}
