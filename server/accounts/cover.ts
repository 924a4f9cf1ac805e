import type { Db } from "../db/database.ts";
import type { View } from "../journal/write.ts";
import { someoneOf } from "./people.ts";
import { isStandIns, standingIn, type Principals } from "./principals.ts";

/** Who stands in for these people now. */
export async function coversOf(db: Db, userIds: string[]) {
  if (userIds.length === 0) return [];
  const where = { personId: { in: [...new Set(userIds)] }, active: true };
  const rows = await db.cover.findMany({ where, include: { standIn: true } });
  return rows.map(({ personId, standIn }) => ({ personId, standIn: someoneOf(standIn) }));
}

export async function withoutLapsedCover(
  { db, now }: View,
  standInId: string,
  principals: Principals,
): Promise<Principals> {
  if (![...principals].some(isStandIns)) return principals;
  const over = await db.cover.findMany({ where: { standInId, endsAt: { lte: now } } });
  const lapsed = over.flatMap(({ personId }) => standingIn(personId, standInId));
  return new Set([...principals].filter((principal) => !lapsed.includes(principal)));
}
