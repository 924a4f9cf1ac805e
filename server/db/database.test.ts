import { readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { query } from "../../e2e/support/postgresql.ts";
import { emptyDatabase, onPostgresql, openSite } from "../../e2e/support/vitest.ts";
import { openDatabase } from "./open.ts";
import { sqliteFile } from "./sqlite.ts";

const setting = { data: { name: "probe", value: "x" } };
const stored = (site) => site.core.journal.database.read.setting.count({ where: setting.data });

test("the writing connection is durable", async () => {
  const url = (await emptyDatabase()).DATABASE_URL;
  if (url) await query(url, `ALTER DATABASE ${url.split("/").at(-1)} SET synchronous_commit = off`);
  const { journal } = (await openSite({ DATABASE_URL: url })).core;
  const ask = (sql) =>
    journal.write(async ({ db }) => Object.values((await db.$queryRawUnsafe(sql))[0])[0]);
  if (onPostgresql) expect(await ask("SELECT current_setting('synchronous_commit')")).toBe("on");
  else
    expect([await ask("PRAGMA journal_mode"), await ask("PRAGMA synchronous")]).toEqual([
      "wal",
      2n,
    ]);
});

test("a reader sees nothing of an open write, and a write that throws stores nothing", async () => {
  const site = await openSite();
  const { journal } = site.core;
  const failing = journal.write(async (write) => {
    await write.db.setting.create(setting);
    write.log({ space: "crm", fileId: "f" }, "committed", { userId: "u", userName: "u" });
    throw new Error(`the reader saw ${await stored(site)}`);
  });
  await expect(failing).rejects.toThrow("the reader saw 0");
  expect([await stored(site), (await journal.view()).revision]).toEqual([0, 0]);
  await expect(journal.database.read.setting.create(setting)).rejects.toThrow(/read-?only/);
});

test.runIf(!onPostgresql)(
  "after a failed commit, later writes are still stored and still durable",
  async () => {
    const site = await openSite();
    const { journal } = site.core;
    // A deferred foreign key fails the COMMIT itself, and leaves SQLite inside the transaction.
    const failing = journal.write(async ({ db }) => {
      await db.$executeRaw`PRAGMA defer_foreign_keys = ON`;
      await db.signIn.create({ data: { id: "x", personId: "nobody", expiresAt: 0 } });
    });
    await expect(failing).rejects.toThrow();
    await journal.write(({ db }) => db.setting.create(setting));
    expect(await stored(site)).toBe(1);
    expect(await journal.write(({ db }) => db.$queryRaw`PRAGMA synchronous`)).toEqual([
      { synchronous: 2n },
    ]);
  },
);

test.runIf(onPostgresql)("a write that caught a database error is not acknowledged", async () => {
  const site = await openSite();
  const careless = site.core.journal.write(async ({ db }) => {
    await db.setting.create(setting);
    await db.setting.create(setting).catch(() => {});
  });
  await expect(careless).rejects.toThrow();
  expect(await stored(site)).toBe(0);
});

test("the migrations make every column of the schema", async () => {
  const { read } = (await openSite()).core.journal.database;
  const models = [...readFileSync("prisma/schema.prisma", "utf8").matchAll(/^model (\w)(\w+)/gm)];
  expect(models.length).toBeGreaterThan(15);
  for (const [, first, rest] of models)
    await expect(read[first.toLowerCase() + rest].findMany()).resolves.toBeInstanceOf(Array);
});

test("a database from a newer release is refused, and left as it was", async () => {
  const site = await openSite();
  const { settings, log } = site.core;
  const file = sqliteFile(settings.dataDir);
  const run = async (sql) =>
    onPostgresql ? query(settings.databaseUrl, sql) : new Sqlite(file).exec(sql).close();
  const snapshot = () =>
    onPostgresql
      ? run('SELECT * FROM "Journal", "Migration"')
      : readFileSync(file).toString("base64");
  await site.restart(async () => {
    await run(`INSERT INTO "Migration" VALUES ('9999_future')`);
    const before = await snapshot();
    await expect(openDatabase(settings, log)).rejects.toThrow(/newer release.*9999_future/);
    expect(await snapshot()).toEqual(before);
    await run(`DELETE FROM "Migration" WHERE "name" = '9999_future'`);
  });
});
