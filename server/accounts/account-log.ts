import { isDeepStrictEqual } from "node:util";
import type { AccountEventType, Change, Someone } from "../../client/protocol/index.ts";
import { ACCOUNTS, type Particulars } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";

/** These take nothing away from anyone, so what nodes have cached stays true. */
const ADDITIONS = new Set<string>([
  "person_added",
  // Each member concerned has an event of their own.
  "group_added",
  "group_changed",
  "group_removed",
  "signed_in",
  "app_added",
  "key_created",
  // A drive's caller is never cached.
  "drive_added",
  "drive_revoked",
  "webhook_added",
  "webhook_changed",
  "webhook_removed",
  "webhook_skipped",
  "policy_changed",
  "route_changed",
  "route_removed",
  "downloaded",
  "place_changed",
]);

export const outdatesCallers = (type: string) =>
  !ADDITIONS.has(type) && !type.startsWith("folder_");

/** Logs a change to the person, app or webhook named `subject`. */
export function logAccount(
  write: Write,
  subject: string,
  type: AccountEventType,
  who: Someone,
  more?: Particulars,
) {
  write.log({ space: ACCOUNTS, fileId: subject }, type, who, more);
  if (outdatesCallers(type)) write.accountsRevision = write.revision;
}

type Fields = Record<string, Change["after"] | undefined>;

/** An event's `detail.changes`. What is added has no `before`, and what is removed no `after`. */
export function changesOf(before: Fields | undefined, after: Fields | undefined): Change[] {
  const changes = Object.keys({ ...before, ...after }).map((field) => ({
    field,
    before: before?.[field] ?? null,
    after: after?.[field] ?? null,
  }));
  // That a newcomer is no admin and has no phone is no news.
  const isSet = (value: Change["after"]) =>
    Array.isArray(value) ? value.length > 0 : Boolean(value);
  return changes.filter((change) =>
    before && after
      ? !isDeepStrictEqual(change.before, change.after)
      : isSet(change.before ?? change.after),
  );
}
