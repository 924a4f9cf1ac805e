import type { AccountEventType, Someone } from "../../client/protocol/index.ts";
import { ACCOUNTS, type Particulars } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";

/** These take nothing away from anyone, so what nodes have cached stays true. */
const ADDITIONS = new Set<string>([
  "person_added",
  "signed_in",
  "app_added",
  "key_created",
  "webhook_added",
  "webhook_changed",
  "webhook_removed",
  "webhook_skipped",
  "downloaded",
]);

export const outdatesCallers = (type: string) => !ADDITIONS.has(type);

/** Has every node read its callers again. It rises even in a write that logs nothing. */
export function outdateCallers(write: Write) {
  write.accountsRevision = Math.max(write.revision, write.accountsRevision + 1);
}

/** Logs a change to the person, app or webhook named `subject`. */
export function logAccount(
  write: Write,
  subject: string,
  type: AccountEventType,
  who: Someone,
  more?: Particulars,
) {
  write.log({ space: ACCOUNTS, fileId: subject }, type, who, more);
  if (outdatesCallers(type)) outdateCallers(write);
}
