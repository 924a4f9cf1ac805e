import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { startSite } from "../../e2e/support/site.ts";
import { sqliteFile } from "./sqlite.ts";

const MIB = 2 ** 20;

test("the WAL shrinks again after a long reader, such as a backup", async () => {
  const site = await startSite();
  onTestFinished(() => site.stop());
  const alice = await site.person("alice");
  const file = sqliteFile(site.env.DOORPLATE_DATA_DIR);
  const reader = new Sqlite(file, { readonly: true });
  reader.exec('BEGIN; SELECT * FROM "Journal"');
  await must(alice.upload("large.bin", Buffer.alloc(24 * MIB)));
  expect(statSync(`${file}-wal`).size).toBeGreaterThan(24 * MIB);

  reader.close();
  // One write checkpoints, and the next starts the WAL over.
  for (const name of ["a.txt", "b.txt"]) await must(alice.upload(name, "text"));

  expect(statSync(`${file}-wal`).size).toBeLessThanOrEqual(16 * MIB);
});
