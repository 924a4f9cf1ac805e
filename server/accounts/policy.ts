import type { Policy, Someone } from "../../client/protocol/index.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { DAY } from "../time.ts";
import { changesOf, logAccount } from "./account-log.ts";

const name = "policy";

const defaults: Policy = {
  maxCheckoutMs: 30 * DAY,
  defaultAccess: "everyone_edits",
  hiddenPrograms: [],
  editWordInPage: true,
  textEncoding: "GB18030",
  thinVersionsAfterMs: null,
  thinVersionsTo: "day",
  emptyBinAfterMs: null,
};

/** Only what an admin has chosen is stored, so a later release's new choices get their defaults. */
async function readChoices(db: Db) {
  const row = await db.setting.findUnique({ where: { name } });
  return JSON.parse(row?.value ?? "{}") as Partial<Policy>;
}

export const readPolicy = async (db: Db): Promise<Policy> => ({
  ...defaults,
  ...(await readChoices(db)),
});

export async function changePolicy(write: Write, chosen: Partial<Policy>, actor: Someone) {
  const before = await readPolicy(write.db);
  const value = JSON.stringify({ ...(await readChoices(write.db)), ...chosen });
  await write.db.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
  const after = await readPolicy(write.db);
  const changes = changesOf(before, after);
  const more = { reason: JSON.stringify(chosen), detail: { changes } };
  if (changes.length > 0) logAccount(write, name, "policy_changed", actor, more);
  return after;
}
