import { join, raw, sql, type Provider, type Source, type Sql } from "./database.ts";

type ColumnType = "TEXT" | "BIGINT";
type Value = string | number | null;

const json = {
  sqlite: {
    elements: (rows: string) => sql`json_each(${rows})`,
    row: "json_array",
    rows: (row: string) => `json_group_array(${row})`,
  },
  postgresql: {
    elements: (rows: string) => sql`jsonb_array_elements(CAST(${rows} AS jsonb))`,
    row: "json_build_array",
    rows: (row: string) => `CAST(coalesce(json_agg(${row}), '[]') AS TEXT)`,
  },
};

const quoted = (names: readonly string[], prefix = "") =>
  names.map((name) => `${prefix}"${name}"`).join(", ");

/**
 * Set-based SQL for one table of the write path. Any number of rows travel as one JSON parameter,
 * so a batch costs the same few statements whatever its size. The typed client would build
 * and map each row's parameters, and hand back bigints.
 */
export class RowSet<Row extends { [Column in keyof Row]: Value }> {
  readonly #names: (keyof Row & string)[];

  constructor(
    private readonly table: string,
    private readonly types: Record<keyof Row & string, ColumnType>,
    private readonly key: readonly (keyof Row & string)[],
  ) {
    this.#names = Object.keys(types) as (keyof Row & string)[];
  }

  /** One JSON text of the rows that match any of `keys` in these columns. `parse` reads it. */
  select<Column extends keyof Row & string>(
    provider: Provider,
    columns: readonly Column[],
    keys: readonly Pick<Row, Column>[],
  ): Sql {
    if (keys.length === 0) return raw("'[]'");
    const { row, rows } = json[provider];
    const all = rows(`${row}(${quoted(this.#names, "t.")})`);
    const on = columns.map((name) => `t."${name}" = k."${name}"`).join(" AND ");
    // CROSS JOIN keeps SQLite from scanning the table and searching the keys.
    return sql`(SELECT ${raw(all)} FROM (${this.#source(provider, columns, keys)}) k
      CROSS JOIN ${raw(`"${this.table}" t WHERE ${on}`)})`;
  }

  parse(text: string): Row[] {
    return (JSON.parse(text) as Value[][]).map((values) => {
      const row: Record<string, Value | undefined> = {};
      this.#names.forEach((name, i) => (row[name] = values[i]));
      return row as Row;
    });
  }

  /** A row of the typed client or of a plain SELECT, with its bigints as numbers. */
  from(stored: Record<keyof Row, unknown>): Row {
    const entries = this.#names.map((name) => {
      const value = stored[name];
      return [name, typeof value === "bigint" ? Number(value) : value];
    });
    return Object.fromEntries(entries) as Row;
  }

  insert(provider: Provider, rows: readonly Row[]): Sql {
    const into = raw(`"${this.table}" (${quoted(this.#names)})`);
    return sql`INSERT INTO ${into} ${this.#source(provider, this.#names, rows)}`;
  }

  /** The statements that turn the rows `before` into the rows `after`. Rows are never mutated. */
  changes(provider: Provider, before: readonly Row[], after: readonly Row[]): Sql[] {
    const gone = new Map(before.map((row) => [this.#idOf(row), row]));
    const changed = after.filter((row) => {
      const id = this.#idOf(row);
      const same = gone.get(id) === row;
      gone.delete(id);
      return !same;
    });
    const statements: Sql[] = [];
    if (changed.length > 0) statements.push(this.#upsert(provider, changed));
    if (gone.size > 0) statements.push(this.#delete(provider, [...gone.values()]));
    return statements;
  }

  #upsert(provider: Provider, rows: readonly Row[]): Sql {
    const updates = this.#names
      .filter((name) => !this.key.includes(name))
      .map((name) => `"${name}" = excluded."${name}"`);
    // Without a WHERE, SQLite reads ON as the start of a join.
    const conflict = `WHERE true ON CONFLICT (${quoted(this.key)}) DO UPDATE SET ${updates.join(", ")}`;
    return sql`${this.insert(provider, rows)} ${raw(conflict)}`;
  }

  #delete(provider: Provider, rows: readonly Row[]): Sql {
    const from = raw(`"${this.table}" WHERE (${quoted(this.key)})`);
    return sql`DELETE FROM ${from} IN (${this.#source(provider, this.key, rows)})`;
  }

  #source<Column extends keyof Row & string>(
    provider: Provider,
    columns: readonly Column[],
    rows: readonly Pick<Row, Column>[],
  ): Sql {
    const casts = columns.map(
      (name, i) => `CAST(value->>${i} AS ${this.types[name]}) AS "${name}"`,
    );
    const values = JSON.stringify(rows.map((row) => columns.map((name) => row[name])));
    return sql`SELECT ${raw(casts.join(", "))} FROM ${json[provider].elements(values)}`;
  }

  #idOf(row: Row) {
    return this.key.map((name) => row[name]).join("\0");
  }
}

/** Evaluates named expressions in one statement, and so on one snapshot. */
export function selectOne<Name extends string>(source: Source, expressions: Record<Name, Sql>) {
  const columns = Object.entries<Sql>(expressions).map(
    ([name, expression]) => sql`${expression} AS ${raw(`"${name}"`)}`,
  );
  return source.row<Record<Name, string | bigint>>(sql`SELECT ${join(columns)}`);
}
