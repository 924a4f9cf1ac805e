import { existsSync } from "node:fs";
import { open, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import Sqlite from "better-sqlite3";
import type pg from "pg";
import { newId } from "../secrets.ts";
import type { Settings } from "../settings.ts";
import { columnList, readSeal, seal, tablesOf, type Table } from "./backup-file.ts";
import { nameFullDisk } from "./disk.ts";
import { pendingMigrations } from "./migrations.ts";
import { applyMigrations, pendingIn, sqliteFile } from "./sqlite.ts";

const APPLIED = 'SELECT "name" FROM "Migration"';

/**
 * Writes one snapshot of the database to `file`, which appears whole or not at all. It only reads:
 * it holds up no writer, and it does not migrate, so it is safe to run before an upgrade.
 */
export async function backUp(
  { databaseUrl, dataDir }: Pick<Settings, "databaseUrl" | "dataDir">,
  file: string,
) {
  const folder = path.dirname(file);
  if (!existsSync(folder)) throw new Error(`there is no folder ${folder}.`);
  const existing = await stat(file).catch(() => undefined);
  if (existing?.isDirectory()) throw new Error("it is a folder. Add a name for the file.");
  // A slip of the shell's completion could otherwise overwrite the database itself.
  if (existing?.size && !(await readSeal(file))) {
    throw new Error("it exists and is not a Doorplate backup. Choose another name.");
  }
  const partial = `${file}.${newId().slice(0, 8)}.partial`;
  try {
    // It will hold password hashes and every document.
    await writeFile(partial, "", { mode: 0o600, flag: "wx" });
    if (databaseUrl) {
      const { withClient } = await import("./postgresql.ts");
      await withClient(databaseUrl, (client) => copyPostgresql(client, partial));
    } else await copySqlite(dataDir, partial);
    await seal(partial);
    await rename(partial, file);
    await syncFolder(folder);
  } catch (error) {
    throw nameFullDisk(error, folder);
  } finally {
    await rm(partial, { force: true });
  }
}

/** A rename is durable only once its folder is. Windows can neither open a folder nor needs to. */
async function syncFolder(folder: string) {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** One moment of the live database. */
interface Snapshot {
  /** The names of its migrations. */
  applied: string[];
  rows(query: string, slice: number): Iterable<unknown[]> | AsyncIterable<unknown[]>;
}

/**
 * Makes a database of the same schema, row by row. What is left out is never written, so no free
 * page or unused corner of one can hold it, as it could after copying all and deleting some.
 */
async function copyRows(snapshot: Snapshot, target: string) {
  const later = new Set(pendingMigrations("sqlite", snapshot.applied).map(({ name }) => name));
  const copy = new Sqlite(target);
  try {
    // A copy that fails is thrown away, so there is nothing to roll back to.
    copy.exec("PRAGMA journal_mode = MEMORY; PRAGMA foreign_keys = OFF; BEGIN");
    applyMigrations(
      copy,
      pendingIn(copy).filter(({ name }) => !later.has(name)),
    );
    for (const table of tablesOf(copy)) {
      const marks = table.columns.map(() => "?").join(", ");
      const insert = copy.prepare(`INSERT INTO ${table.name} VALUES (${marks})`);
      // A migration may have put rows there.
      copy.exec(`DELETE FROM ${table.name}`);
      const query = `SELECT ${columnList(table)} FROM ${table.name} ${onlyInUse(copy, table)}`;
      for await (const row of snapshot.rows(query, table.slice)) insert.run(row);
    }
    copy.exec("COMMIT");
  } finally {
    copy.close();
  }
}

/** Content that nothing refers to is erased, discarded or still on its way in. Pruning comes later. */
function onlyInUse(schema: Sqlite.Database, { name }: Table) {
  const column = { '"Content"': '"id"', '"Chunk"': '"contentId"' }[name];
  if (!column) return "";
  // Asked of the schema, which may be any release's.
  const uses = schema
    .prepare<[], string>(
      `SELECT 'SELECT "' || k."from" || '" FROM "' || t.name || '"'
       FROM sqlite_master t, pragma_foreign_key_list(t.name) k
       WHERE t.type = 'table' AND k."table" = 'Content' AND t.name <> 'Chunk'`,
    )
    .pluck()
    .all();
  return `WHERE ${column} IN (${uses.join(" UNION ALL ")})`;
}

async function copySqlite(dataDir: string, target: string) {
  const file = sqliteFile(dataDir);
  if (!existsSync(file))
    throw new Error(`there is no database in DOORPLATE_DATA_DIR (${dataDir}).`);
  const source = new Sqlite(file, { readonly: true });
  try {
    // One read transaction. SQLite's backup API would start over at every write of the server.
    source.exec("BEGIN");
    const select = (query: string) => source.prepare<[], unknown[]>(query).raw().safeIntegers();
    let applied;
    try {
      applied = select(APPLIED).all().map(String);
    } catch (error) {
      // Even a reader must make the WAL's index, if no server has.
      throw nameFullDisk(error, dataDir);
    }
    await copyRows({ applied, rows: (query) => select(query).iterate() }, target);
  } finally {
    source.close();
  }
}

async function copyPostgresql(source: pg.Client, target: string) {
  await source.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
  const found = await source.query(`SELECT 1 WHERE to_regclass('"Migration"') IS NOT NULL`);
  if (found.rowCount === 0) throw new Error("DATABASE_URL holds no Doorplate database.");
  const applied = (await source.query<{ name: string }>(APPLIED)).rows.map((row) => row.name);

  async function* rows(query: string, size: number) {
    await source.query(`DECLARE slices CURSOR FOR ${query}`);
    const next = { text: `FETCH ${size} FROM slices`, rowMode: "array" } as const;
    for (let count = size; count === size;) {
      const slice = (await source.query<unknown[]>(next)).rows;
      // A BIGINT arrives as text, which its column turns into a number again.
      for (const row of slice) yield row.map((v) => (typeof v === "boolean" ? Number(v) : v));
      count = slice.length;
    }
    await source.query("CLOSE slices");
  }
  await copyRows({ applied, rows }, target);
}
