import { accessChanges } from "../../client/protocol/changes.ts";
import type { Access, Input } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import {
  enforceAccess,
  fileOf,
  manageable,
  storeAccess,
  type Guarded,
  type Reader,
} from "./access.ts";
import { refuseIfChanged } from "./stale-form.ts";

function accessOf({ everyoneReads, everyoneEdits, grants }: Guarded): Access {
  const granted = (edits: boolean) =>
    grants.filter((grant) => grant.edits === edits).map((grant) => grant.personId);
  return {
    read: everyoneReads ? "everyone" : granted(false),
    edit: everyoneEdits ? "everyone" : granted(true),
  };
}

export async function shareDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  { id, access, seen }: Input<"documents.share">,
) {
  const before = accessOf(await manageable(write.db, id, who));
  if (seen) refuseIfChanged(accessChanges(seen, before));
  const changes = accessChanges(before, access);
  if (changes.length === 0) return;
  await storeAccess(write, id, access);
  write.log(fileOf(id), "access_changed", who, { detail: { changes } });
  await enforceAccess(write, locks, id, {
    actor: who,
    reason: stockReasons.accessChanged,
  });
}
