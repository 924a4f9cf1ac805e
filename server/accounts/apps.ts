import type { App, Input, Someone } from "../../client/protocol/index.ts";
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { invalid, notFound, refuse } from "../refusal.ts";
import { changesOf, logAccount } from "./account-log.ts";

export const showApp = (row: {
  name: string;
  origins: string;
  requestsPerSecond: number | null;
}): App => ({
  name: row.name,
  origins: row.origins.split(" ").filter(Boolean),
  requestsPerSecond: row.requestsPerSecond,
});

export async function findApp(db: Db, name: string): Promise<App> {
  const row = await db.app.findUnique({ where: { name } });
  return row ? showApp(row) : refuse(notFound(`No app is called ${name}.`));
}

export const listApps = async (db: Db) =>
  (await db.app.findMany({ orderBy: { name: "asc" } })).map(showApp);

export async function addApp(write: Write, input: Input<"apps.add">, actor: Someone) {
  const { name, origins = [], requestsPerSecond } = input;
  if (await write.db.app.findUnique({ where: { name } })) {
    refuse(invalid("name", `${name} is taken`, "name_taken"));
  }
  const row = await write.db.app.create({
    data: { name, origins: origins.join(" "), requestsPerSecond, createdAt: write.now },
  });
  const changes = changesOf(undefined, { ...showApp(row), name: undefined });
  logAccount(write, name, "app_added", actor, { detail: { changes } });
}

export async function changeApp(write: Write, input: Input<"apps.update">, actor: Someone) {
  const { name, origins, requestsPerSecond } = input;
  const before = await findApp(write.db, name);
  const row = await write.db.app.update({
    where: { name },
    data: { origins: origins?.join(" "), requestsPerSecond },
  });
  const changes = changesOf(before, showApp(row));
  if (changes.length > 0) logAccount(write, name, "app_changed", actor, { detail: { changes } });
  return showApp(row);
}
