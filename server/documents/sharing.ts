import type { Access } from "../../client/protocol/index.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { enforceAccess, fileOf, manageable, storeAccess, type Reader } from "./access.ts";

export async function shareDocument(
  write: Write,
  locks: Locks,
  who: Reader,
  id: string,
  access: Access,
) {
  await manageable(write.db, id, who);
  await storeAccess(write, id, access);
  write.log(fileOf(id), "access_changed", who);
  await enforceAccess(write, locks, id, {
    actor: who,
    reason: stockReasons.accessChanged,
  });
}
