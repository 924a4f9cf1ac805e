import type { Key, Someone } from "../../client/protocol/index.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { notFound, refuse } from "../refusal.ts";
import { digest, newId, newSecret } from "../secrets.ts";
import { iso } from "../time.ts";
import { changesOf, logAccount } from "./account-log.ts";

/** Tells a key from a ticket, and lets secret scanners find one that has leaked. */
export const KEY_PREFIX = "dpk_";

export type KeyHolder =
  { personId: string; appName?: never } | { appName: string; personId?: never };

const newKey = () => KEY_PREFIX + newSecret();

type KeyRow = Awaited<ReturnType<Db["key"]["create"]>>;

function logKey(
  write: Write,
  type: `key_${"created" | "reissued" | "revoked"}`,
  row: KeyRow,
  actor: Someone,
) {
  const { id, personId, appName, label } = row;
  const key = { id, userId: personId, app: appName, label };
  const changes = type === "key_revoked" ? changesOf(key, undefined) : changesOf(undefined, key);
  logAccount(write, String(personId ?? appName), type, actor, {
    reason: label,
    detail: { changes },
  });
}

export async function createKey(write: Write, holder: KeyHolder, actor: Someone, label?: string) {
  const key = newKey();
  const id = newId();
  const row = await write.db.key.create({
    data: { id, digest: digest(key), ...holder, label, createdAt: write.now },
  });
  logKey(write, "key_created", row, actor);
  return { id, key };
}

/** Gives a key another secret, in place of one that never reached its holder. */
export async function reissueKey(write: Write, holder: KeyHolder, id: string, actor: Someone) {
  const key = newKey();
  const { count } = await write.db.key.updateMany({
    where: { id, ...holder },
    data: { digest: digest(key) },
  });
  if (count === 0) refuse(notFound("The key was made, and has since been revoked."));
  logKey(write, "key_reissued", await write.db.key.findUniqueOrThrow({ where: { id } }), actor);
  return { id, key };
}

export async function listKeys(db: Db, holder: KeyHolder): Promise<Key[]> {
  const rows = await db.key.findMany({ where: holder, orderBy: { createdAt: "asc" } });
  return rows.map(({ id, label, createdAt }) => ({ id, label, createdAt: iso(createdAt) }));
}

export async function revokeKey(write: Write, id: string, actor: Someone) {
  logKey(write, "key_revoked", await write.db.key.delete({ where: { id } }), actor);
}

export async function revokeKeysOf(write: Write, personId: string, actor: Someone) {
  const rows = await write.db.key.findMany({ where: { personId } });
  await write.db.key.deleteMany({ where: { personId } });
  for (const row of rows) logKey(write, "key_revoked", row, actor);
}
