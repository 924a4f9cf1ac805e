import { raw, sql, type Source, type Sql } from "./database.ts";
import { quoted, type Table, type Value } from "./table.ts";

/**
 * A few rows by an index, for the reads that every open page makes. The typed client took 0.7 ms of
 * the main thread for each, which on a busy morning was a third of its time.
 */
export async function select<Row extends { [Column in keyof Row]: Value }>(
  source: Source,
  table: Table<Row>,
  where: Sql,
) {
  const from = raw(`SELECT ${quoted(table.columns)} FROM ${table.source}`);
  const rows = await source.rows<Record<keyof Row, unknown>>(sql`${from} WHERE ${where}`);
  return rows.map((row) => table.from(row));
}
