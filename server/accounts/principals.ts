import { groupKey } from "../../client/protocol/group-names.ts";
import type { Db } from "../db/database.ts";

/** Whom a right can be given to: a username, a `groupKey`, or one of these. No username has a colon. */
export type Principal = string;
export type Principals = ReadonlySet<Principal>;

export const EVERYONE: Principal = "everyone:";
export const ADMINS: Principal = "admins:";

/** To load a person with all that their principals come from. */
export const WITH_GROUPS = { include: { groups: true } } as const;

export interface Standing {
  id: string;
  admin: boolean;
  department: string | null;
  groups: { groupId: string }[];
}

export const principalsOf = ({ id, admin, department, groups }: Standing): Principals =>
  new Set([
    id,
    EVERYONE,
    ...(admin ? [ADMINS] : []),
    ...(department ? [groupKey("department", department)] : []),
    ...groups.map(({ groupId }) => groupId),
  ]);

/** Whoever is unknown or disabled has none. */
export async function loadPrincipals(db: Db, userIds: string[]) {
  const where = { id: { in: [...new Set(userIds)] }, disabled: false };
  const people = userIds.length > 0 ? await db.person.findMany({ where, ...WITH_GROUPS }) : [];
  const found = new Map(people.map((person) => [person.id, principalsOf(person)]));
  return (userId: string): Principals => found.get(userId) ?? new Set();
}
