import { inject, onTestFinished } from "vitest";
import { dropDatabase, newDatabase } from "./postgresql.ts";
import { startSite } from "./site.ts";

/** Whether this run of the suite is the one on PostgreSQL. */
export const onPostgresql = inject("postgresql") !== undefined;

/** The settings of an empty database of this run's kind, which is dropped when the test ends. */
export async function emptyDatabase() {
  if (!onPostgresql) return {};
  const url = await newDatabase(inject("postgresql"));
  onTestFinished(() => dropDatabase(inject("postgresql"), url));
  return { DATABASE_URL: url };
}

/** A site that stops when the test ends. */
export async function openSite(env = {}) {
  const site = await startSite({ ...(await emptyDatabase()), ...env });
  onTestFinished(() => site.stop());
  return site;
}

/** The setting under which the cron job never runs: once a year, at a second that no test will meet. */
export const noSweep = { DOORPLATE_SWEEP: "59 59 3 29 2 *" };
