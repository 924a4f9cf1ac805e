import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { startRelay } from "../../e2e/support/relay.ts";
import { emptyDatabase, noSweep, onPostgresql, openSite } from "../../e2e/support/vitest.ts";
import { refusalFor, runCommand } from "../commands/run.ts";
import { sql } from "./database.ts";
import { isDatabaseFault } from "./faults.ts";
import { sqliteFile } from "./sqlite.ts";

const failureOf = (work) => work().then(expect.unreachable, (error) => error);

/** Every way in which the server reaches its database. */
const waysInto = ({ read, committed, transact }) => ({
  "typed read": async () => read.setting.count(),
  "raw read": async () => committed.rows(sql`SELECT 1`),
  lookup: async () => committed.find([], sql`SELECT 1 AS "one"`),
  write: async () => transact(({ db }) => db.setting.count()),
});

async function expectOutage(database) {
  for (const [way, work] of Object.entries(waysInto(database))) {
    const error = await failureOf(work);
    expect(isDatabaseFault(error), `${way}: ${error}`).toBe(true);
  }
}

test.for(["econnor", "epiper", "ehostetler"])(
  "refusing to give a file to %s fails nobody else in the batch",
  async (giveTo) => {
    const { site, alice, admin, id, take } = await openOffice();
    await site.stopIndexing();
    const app = await site.app("jobs");
    const { token } = await must(app.call("locks.acquire", { fileId: "job" }));
    const { lock } = await must(take(alice));
    const { core } = site;
    const [breaker, neighbour] = await Promise.all(
      [admin, app].map(async ({ key }) => ({ core, caller: await core.callers.ofBearer(key) })),
    );
    const writes = async () => (await core.journal.database.read.journal.findFirst()).writes;
    const before = await writes();

    const [refused, beat] = await Promise.all([
      runCommand(breaker, "locks.break", { fileId: id, fence: lock.fence, reason: "x", giveTo }),
      runCommand(neighbour, "locks.heartbeat", { fileId: "job", token }),
    ]);

    expect(refused).toMatchObject({ ok: false, detail: expect.stringContaining(giveTo) });
    expect(beat).toMatchObject({ lock: { fileId: "job" } });
    expect(await writes()).toBe(before + 1n);
  },
);

test("words in an error make it neither an outage nor a full disk", async () => {
  const { journal, log } = (await openSite(noSweep)).core;
  expect(isDatabaseFault(new Error("Connection terminated: ECONNRESET"))).toBe(false);
  const error = await failureOf(() =>
    journal.write(({ db }) => db.$queryRaw`SELECT * FROM "invoice 53100: No space left"`),
  );
  expect(refusalFor(error, log).cause).toBeUndefined();
});

test("a database that has been closed is an outage", async () => {
  const site = await openSite(noSweep);
  const { database } = site.core.journal;
  await site.restart();
  const { write, ...reads } = waysInto(database);
  // PostgreSQL's writer connects again.
  for (const work of Object.values(onPostgresql ? reads : { ...reads, write })) {
    expect(isDatabaseFault(await failureOf(work))).toBe(true);
  }
});

test.runIf(!onPostgresql)("a file that another process keeps locked is an outage", async () => {
  const site = await openSite(noSweep);
  const app = await site.app("jobs");
  await site.core.journal.write(({ db }) => db.$queryRaw`PRAGMA busy_timeout = 0`);
  const other = new Sqlite(sqliteFile(site.core.settings.dataDir)).exec("BEGIN IMMEDIATE");
  expect(await app.call("locks.acquire", { fileId: "a" })).toMatchObject({ code: "unavailable" });
  other.close();
  await must(app.call("locks.acquire", { fileId: "a" }));
});

test.runIf(!onPostgresql)("a full database is named through Prisma too", async () => {
  const { journal, log } = (await openSite(noSweep)).core;
  const error = await failureOf(() =>
    journal.write(async ({ db }) => {
      await db.$queryRaw`PRAGMA max_page_count = 1`;
      await db.setting.create({ data: { name: "large", value: "x".repeat(1e6) } });
    }),
  );
  expect(refusalFor(error, log)).toMatchObject({ code: "unavailable", cause: "disk_full" });
});

test.runIf(onPostgresql)("a line that is cut, in a write or before it, is an outage", async () => {
  const url = new URL((await emptyDatabase()).DATABASE_URL);
  const line = await startRelay(url.href);
  onTestFinished(() => line.stop());
  url.port = new URL(line.url).port;
  const site = await openSite({ ...noSweep, DATABASE_URL: url.href });
  const app = await site.app("jobs");
  const { journal } = site.core;

  for (const next of [(write) => write.db.setting.count(), async () => {}]) {
    line.mend();
    await expect.poll(() => app.call("locks.announce", { fileId: "a" })).toHaveProperty("version");
    const error = await failureOf(() => journal.write((write) => (line.cut(), next(write))));
    expect(isDatabaseFault(error), String(error)).toBe(true);
  }
  await expectOutage(journal.database);
  line.stop();
  await expectOutage(journal.database);
  expect(await app.call("locks.acquire", { fileId: "a" })).toMatchObject({ code: "unavailable" });
});
