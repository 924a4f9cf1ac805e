import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { sqliteFile } from "../../server/db/sqlite.ts";
import { newFolder } from "../support/folder.ts";
import { query } from "../support/postgresql.ts";
import { startSite } from "../support/site.ts";
import { emptyDatabase, noSweep, onPostgresql } from "../support/vitest.ts";
import { fileOf } from "./releases.ts";
import { loadDump, tablesIn } from "./sample-database.ts";

test("sittings are rebuilt from the copies, links, locks and log of 0.1.0", async () => {
  const env = { DOORPLATE_DATA_DIR: newFolder(), ...(await emptyDatabase()), ...noSweep };
  const dump = fileOf("0.1.0", `${onPostgresql ? "postgresql" : "sqlite"}/database.gz`);
  loadDump(env, gunzipSync(readFileSync(dump)));
  const { Document, FileLock, EditLink } = await tablesIn(env);
  const [contract, minutes] = ["合同（终稿）.txt", "minutes.docx"].map(
    (name) => Document.find((row) => row.name === name).id,
  );
  const script = `
    DELETE FROM "Event" WHERE "fileId" = '${contract}';
    INSERT INTO "Event" ("revision", "at", "space", "fileId", "type", "userId", "userName",
      "fence", "reason", "actorId", "actorName", "detail") VALUES
    (901, 1, '@documents', 'gone', 'acquired', 'carol', 'Carol', 901, NULL, NULL, NULL, NULL),
    (902, 1800000000007, '@documents', 'gone', 'broken', 'carol', 'Carol', 901, '急', 'root', 'Root', NULL),
    (903, 1, '@documents', 'gone', 'renamed', 'root', 'Root', NULL, NULL, NULL, NULL,
      '{"name":"second","formerName":"first"}'),
    (904, 1, '@documents', 'gone', 'replaced', 'dave', 'Dave', 900, NULL, 'dave', 'Dave', NULL),
    (905, 1, '@documents', 'gone', 'acquired', 'dave', 'Dave', 905, NULL, NULL, NULL, NULL),
    (906, 1, '@documents', 'gone', 'purged', 'root', 'Root', NULL, NULL, NULL, NULL, '{"name":"second"}');
    UPDATE "Journal" SET "revision" = 906;`;
  if (onPostgresql) await query(env.DATABASE_URL, script);
  else new Sqlite(sqliteFile(env.DOORPLATE_DATA_DIR)).exec(script).close();

  const site = await startSite(env);
  onTestFinished(() => site.stop());

  const { Sitting } = await tablesIn(env);
  const sitting = (documentId, personId, way = "any") =>
    Sitting.find(
      (row) => row.documentId === documentId && row.personId === personId && row.way === way,
    );
  const fenceOn = (id) => FileLock.find(({ fileId }) => fileId === id).fence;
  expect(sitting(contract, "alice")).toMatchObject({
    version: "2",
    fence: fenceOn(contract),
    forcedOut: null,
    name: null,
  });
  expect(sitting(contract, "alice", "download")).toMatchObject({ version: "2", at: null });
  expect(sitting(contract, "张伟")).toBeUndefined();
  expect(sitting(minutes, "alice", "link")).toMatchObject({
    linkId: EditLink[0].id,
    holds: "1",
    fence: fenceOn(minutes),
  });
  expect(sitting("gone", "dave")).toMatchObject({ fence: "905", forcedOut: null, name: "second" });
  expect(sitting("gone", "carol").name).toBe("first");
  expect(JSON.parse(sitting("gone", "carol").forcedOut)).toEqual({
    revision: 902,
    at: "2027-01-15T08:00:00.007Z",
    fileId: "gone",
    type: "broken",
    userId: "carol",
    userName: "Carol",
    fence: 901,
    reason: "急",
    actor: { userId: "root", userName: "Root" },
  });
});
