import { mkdirSync } from "node:fs";
import path from "node:path";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import Sqlite from "better-sqlite3";
import { raw, transactionOptions, type Database } from "./database.ts";
import { isDatabaseFault } from "./faults.ts";
import { PrismaClient } from "./generated/sqlite/client.ts";
import { MIGRATION_TABLE, pendingMigrations } from "./migrations.ts";

export const sqliteFile = (dataDir: string) => path.join(dataDir, "doorplate.db");

export async function openSqlite(dataDir: string): Promise<Database> {
  // The file holds password hashes and the secret that signs tickets.
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const url = sqliteFile(dataDir);
  migrate(url);

  const connect = (readonly: boolean) =>
    new PrismaClient({ adapter: new PrismaBetterSqlite3({ url, readonly }) });

  async function connectWriter() {
    const client = connect(false);
    // WAL defaults to NORMAL, which loses the last commits at a power cut.
    await client.$executeRaw`PRAGMA synchronous = FULL`;
    // On macOS only this reaches the disk itself.
    await client.$executeRaw`PRAGMA fullfsync = ON`;
    return client;
  }

  let writer: PrismaClient | undefined = await connectWriter();
  // A client has one connection, so a plain query on the writer would run inside its open
  // transaction and see rows that may yet roll back.
  const read = connect(true);

  return {
    provider: "sqlite",
    read,
    clock: raw("CAST(round(unixepoch('subsec') * 1000) AS INTEGER)"),
    async transact(work) {
      const client = (writer ??= await connectWriter());
      try {
        return await client.$transaction(work, transactionOptions);
      } catch (error) {
        // After a failed COMMIT the client can stay inside its transaction, acknowledging writes
        // that are never stored. Only a new one is known to be clean.
        if (isDatabaseFault(error)) {
          writer = undefined;
          await client.$disconnect();
        }
        throw error;
      }
    },
    async executeAll(db, statements) {
      for (const statement of statements) await db.$executeRaw(statement);
    },
    listen() {
      // SQLite has no notifications: the follower's polling finds what the CLI wrote.
    },
    async close() {
      // The last connection folds the WAL into the file, and only a writer can.
      await read.$disconnect();
      await writer?.$disconnect();
    },
  };
}

function migrate(file: string) {
  // Long enough to wait out another process that is migrating.
  const db = new Sqlite(file, { timeout: 60_000 });
  const pending = () => {
    const exists = db.prepare("SELECT 1 FROM sqlite_master WHERE name = 'Migration'").get();
    const applied = exists ? db.prepare('SELECT "name" FROM "Migration"').pluck().all() : [];
    return pendingMigrations("sqlite", applied as string[]);
  };
  try {
    // Looked at before anything is written, so that a newer release's file stays untouched.
    const upToDate = pending().length === 0;
    // Outside WAL mode, one busy COMMIT breaks a Prisma client for good.
    enterWal(db);
    if (upToDate) return;
    db.pragma("synchronous = FULL");
    // A migration rebuilds a table by dropping it, which must not cascade.
    db.pragma("foreign_keys = OFF");
    db.transaction(() => {
      db.exec(MIGRATION_TABLE);
      for (const { name, script } of pending()) {
        db.exec(script);
        db.prepare('INSERT INTO "Migration" VALUES (?)').run(name);
      }
    }).immediate();
  } finally {
    db.close();
  }
}

function enterWal(db: Sqlite.Database, triesLeft = 1000): void {
  try {
    if (db.pragma("journal_mode = WAL", { simple: true }) === "wal") return;
  } catch (error) {
    // The switch skips the busy timeout when two processes make a new file together.
    const busy = error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY";
    if (!busy || triesLeft === 0) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    return enterWal(db, triesLeft - 1);
  }
  throw new Error(`${db.name} cannot use SQLite's WAL mode. Keep the data folder on a local disk.`);
}
