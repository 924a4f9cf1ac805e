// A backup is a SQLite database in Doorplate's own schema, whichever database it came from, and then
// one line: the seal. SQLite ignores what follows its last page. Every later release must open this.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type Sqlite from "better-sqlite3";
import type { Source, Sql } from "./database.ts";

const FORMAT = 1;
const sealOf = (sha256: string) => `\ndoorplate-backup ${FORMAT} sha256:${sha256}\n`;
const SEAL = /\ndoorplate-backup (\d+) ([^\n]*)\n$/;
const LONGEST_SEAL = 512;

async function sha256Of(file: string, bytes: number) {
  const hash = createHash("sha256");
  for await (const piece of createReadStream(file, { end: bytes - 1 }))
    hash.update(piece as Buffer);
  return hash.digest("hex");
}

/** Seals a finished database, and waits for the disk. SQLite's own checks miss damage inside a value. */
export async function seal(file: string) {
  const handle = await open(file, "a");
  try {
    await handle.appendFile(sealOf(await sha256Of(file, (await handle.stat()).size)));
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export async function readSeal(file: string) {
  const { size } = await stat(file);
  const tail = await buffer(createReadStream(file, { start: Math.max(0, size - LONGEST_SEAL) }));
  const [line, format] = SEAL.exec(tail.toString("latin1")) ?? [];
  return line ? { line, format: Number(format), sealedBytes: size - line.length } : undefined;
}

export async function checkSeal(file: string) {
  const found = await readSeal(file);
  if (!found?.sealedBytes) {
    throw new Error("it was not made by `doorplate backup`, or its end is missing.");
  }
  if (found.format > FORMAT) {
    throw new Error("it was written by a newer release of Doorplate. Upgrade Doorplate.");
  }
  if (found.line !== sealOf(await sha256Of(file, found.sealedBytes))) {
    throw new Error("it is damaged: its checksum does not match.");
  }
}

export interface Table {
  /** Quoted, as are the columns. */
  name: string;
  columns: { name: string; type: string }[];
  /** How many rows to hold in memory at once. */
  slice: number;
}

/** A chunk of content has 256 KiB. */
const BLOB_SLICE = 16;
const SLICE = 1000;

/** What a server makes again from the rest. Deleting a document deletes its rows in these. */
export const DERIVED = ["DocumentText", "TextPart"];

/** Every table that holds data, each after those that it refers to. */
export function tablesOf(db: Sqlite.Database): Table[] {
  const names = (query: string, ...values: string[]) =>
    db
      .prepare<string[], string>(query)
      .pluck()
      .all(...values);
  const seen = new Set(["Migration", ...DERIVED]);
  const tables: Table[] = [];

  function add(name: string) {
    if (seen.has(name)) return;
    seen.add(name);
    names('SELECT "table" FROM pragma_foreign_key_list(?)', name).forEach(add);
    const columns = db
      .prepare<[string], Table["columns"][number]>(
        `SELECT '"' || name || '"' AS name, type FROM pragma_table_info(?)`,
      )
      .all(name);
    const slice = columns.some(({ type }) => type === "BLOB") ? BLOB_SLICE : SLICE;
    tables.push({ name: `"${name}"`, columns, slice });
  }

  // A full-text index is virtual, with shadow tables. Its triggers fill it.
  names(`SELECT m.name FROM sqlite_master m JOIN pragma_table_list l USING (name)
    WHERE l.type = 'table' AND m.name NOT GLOB 'sqlite_*' ORDER BY m.rowid`).forEach(add);
  return tables;
}

export const columnList = ({ columns }: Table) => columns.map(({ name }) => name).join(", ");

/** Lets a backup be asked what the live database is asked. */
export function rowsIn(db: Sqlite.Database): Pick<Source, "rows"> {
  const statements = new Map<string, Sqlite.Statement>();
  return {
    rows: <Row>({ sql, values }: Sql) =>
      new Promise<Row[]>((resolve) => {
        const statement = statements.get(sql) ?? db.prepare(sql);
        statements.set(sql, statement);
        resolve(statement.all(values) as Row[]);
      }),
  };
}
