import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { doorplate } from "../faults/processes.ts";
import { newFolder } from "../support/folder.ts";
import { startSite } from "../support/site.ts";
import { emptyDatabase, onPostgresql } from "../support/vitest.ts";
import { answerTo } from "./answer.ts";
import { fileOf, recorded, releases } from "./releases.ts";
import { loadDump, tablesIn, tablesInFile } from "./sample-database.ts";

const ENDED_BY_RESTORE = ["Journal", "SignIn", "EditLink", "FileLock"];

async function newPlace() {
  return { DOORPLATE_DATA_DIR: newFolder(), ...(await emptyDatabase()) };
}

async function serve(env) {
  const site = await startSite(env);
  onTestFinished(() => site.stop());
  return site;
}

/** Puts back together the rows of 0.1.0 that are stored as sittings. */
function withMoved(tables) {
  const { Sitting, EditLink } = tables;
  return {
    ...tables,
    Copy: Sitting.filter(({ way }) => way === "any"),
    EditLink: EditLink.map((link) => ({
      ...Sitting.find(({ linkId }) => linkId === link.id),
      ...link,
    })),
  };
}

/** Tables, columns and rows may have been added. */
function expectKept(before, stored, except = []) {
  expect(before).toHaveProperty("Journal");
  const after = withMoved(stored);
  for (const [name, rows] of Object.entries(before)) {
    expect(rows, `the sample's ${name}`).not.toEqual([]);
    if (except.includes(name)) continue;
    for (const row of rows) expect(after[name], name).toContainEqual(expect.objectContaining(row));
  }
}

async function expectAnswers(site, steps) {
  expect(steps).not.toEqual([]);
  for (const { request, answer } of steps) {
    expect(await answerTo(site.url, request), request.path).toMatchObject(answer);
  }
}

describe.each(releases())("release %s", (version) => {
  const unpack = (name) => gunzipSync(readFileSync(fileOf(version, name)));

  test("its database opens whole, and work goes on where it stopped", async () => {
    const provider = onPostgresql ? "postgresql" : "sqlite";
    const env = await newPlace();
    loadDump(env, unpack(`${provider}/database.gz`));
    const before = await tablesIn(env);

    const site = await serve(env);

    // A node that starts looks at the desktop programs' locks, which is a write.
    before.Journal[0].writes = expect.any(String);
    expectKept(before, await tablesIn(env));
    await expectAnswers(site, recorded(version, `${provider}/visit.json`));
  });

  test.each(["sqlite", "postgresql"])("its backup of %s is restored whole", async (provider) => {
    const env = await newPlace();
    const file = path.join(env.DOORPLATE_DATA_DIR, "sample.backup");
    writeFileSync(file, unpack(`${provider}/backup.gz`));

    await doorplate(["restore", file], env);

    expectKept(await tablesInFile(file), await tablesIn(env), ENDED_BY_RESTORE);
    const lasting = recorded(version, `${provider}/visit.json`).filter(({ live }) => !live);
    await expectAnswers(await serve(env), lasting);
  });
});
