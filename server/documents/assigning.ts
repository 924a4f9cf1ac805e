import { groupIn } from "../../client/protocol/group-names.ts";
import type { Someone } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { membersOf } from "../accounts/groups.ts";
import { loadNames } from "../accounts/people.ts";
import type { Principal } from "../accounts/principals.ts";
import type { Db } from "../db/database.ts";
import { NOTICES, type FileKey, type Particulars } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";

async function peopleInGroups(db: Db, handlers: Principal[]) {
  const people = new Map<string, Someone>();
  let room: number = limits.toldPerStep;
  for (const group of handlers.filter(groupIn)) {
    if (room === 0) break;
    const members = await membersOf(db, group, room);
    room -= members.length;
    for (const member of members) people.set(member.userId, member);
  }
  return people;
}

/** Tells each person once that a step is theirs. The timeline has a group, and not its members. */
export async function assign(
  write: Write,
  file: FileKey,
  { handlers, knewAlready }: Record<"handlers" | "knewAlready", Principal[]>,
  more: Particulars,
) {
  const fresh = handlers.filter((handler) => !knewAlready.includes(handler));
  const names = new Map<string, Someone>();
  await loadNames(write.source, fresh, names);
  for (const who of fresh.flatMap((handler) => names.get(handler) ?? [])) {
    const notify = groupIn(who.userId) ? undefined : who.userId;
    write.log(file, "assigned", who, { ...more, notify });
  }
  const members = await peopleInGroups(write.db, fresh);
  if (members.size === 0) return;
  const knew = await peopleInGroups(write.db, knewAlready);
  for (const userId of [...handlers, ...knewAlready, ...knew.keys()]) members.delete(userId);
  for (const [notify, member] of members) {
    write.log({ ...file, space: NOTICES }, "assigned", member, { ...more, notify });
  }
}
