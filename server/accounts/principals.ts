import type { Db } from "../db/database.ts";

/** Whom a right can be given to: a username, or one of these. No username has a colon. */
export type Principal = string;
export type Principals = ReadonlySet<Principal>;

export const EVERYONE: Principal = "everyone:";
export const ADMINS: Principal = "admins:";

export const principalsOf = ({ id, admin }: { id: string; admin: boolean }): Principals =>
  new Set([id, EVERYONE, ...(admin ? [ADMINS] : [])]);

/** Whoever is unknown or disabled has none. */
export async function loadPrincipals(db: Db, userIds: string[]) {
  const where = { id: { in: [...new Set(userIds)] }, disabled: false };
  const people = userIds.length > 0 ? await db.person.findMany({ where }) : [];
  const found = new Map(people.map((person) => [person.id, principalsOf(person)]));
  return (userId: string): Principals => found.get(userId) ?? new Set();
}
