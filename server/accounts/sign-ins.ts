import type { Someone } from "../../client/protocol/index.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { digest, newSecret } from "../secrets.ts";
import { DAY } from "../time.ts";
import { logAccount } from "./account-log.ts";

/** A sign-in ends this long after the web app was last opened with it. */
export const SIGN_IN_MS = 30 * DAY;

/** Gives the cookie's value. One made with a company account lasts `oidcMs`, used or not. */
export async function startSignIn(write: Write, who: Someone, oidcMs?: number) {
  const secret = newSecret();
  const expiresAt = write.now + (oidcMs ?? SIGN_IN_MS);
  await write.db.signIn.create({
    data: { id: digest(secret), personId: who.userId, oidc: oidcMs !== undefined, expiresAt },
  });
  logAccount(write, who.userId, "signed_in", who);
  return secret;
}

export const mayProlong = async (db: Db, id: string) =>
  (await db.signIn.count({ where: { id, oidc: false } })) > 0;

export async function prolongSignIn({ db, now }: Write, id: string) {
  await db.signIn.updateMany({ where: { id }, data: { expiresAt: now + SIGN_IN_MS } });
}

export async function endSignIn(write: Write, id: string, who: Someone) {
  await write.db.signIn.deleteMany({ where: { id } });
  logAccount(write, who.userId, "signed_out", who);
}

/** Gives the ids of those that it ended. */
export async function endSignInsOf({ db }: Write, personId: string, keep?: string) {
  const where = { personId, id: { not: keep } };
  const rows = await db.signIn.findMany({ where, select: { id: true } });
  await db.signIn.deleteMany({ where });
  return rows.map((row) => row.id);
}

const SLICE = 2000;

export async function pruneSignIns({ db, now }: Write): Promise<boolean> {
  const { count } = await db.signIn.deleteMany({
    where: { expiresAt: { lte: now } },
    limit: SLICE,
  });
  return count === SLICE;
}
