import pg from "pg";

/** DATABASE_URL, less the two parameters that Doorplate applies itself. */
export interface Address {
  connectionString: string;
  /** Left in the URL, these would replace our own session settings. */
  options: string | undefined;
  schema: string | undefined;
}

export function readAddress(url: string): Address {
  // Not `new URL`, which refuses the form with no host that names a socket's folder.
  const [, server = url, text] = /^(.*?)\?(.*)$/s.exec(url) ?? [];
  const query = new URLSearchParams(text);
  // The rest stays as it was typed: pg has its own ways with a % that escapes nothing.
  const rest = text
    ?.split("&")
    .filter((pair) => !/^(options|schema)=/.test(pair))
    .join("&");
  return {
    connectionString: rest ? `${server}?${rest}` : server,
    options: query.get("options") || undefined,
    schema: query.get("schema") || undefined,
  };
}

/**
 * An installation stays where its tables are, whatever the address says: 0.1.0 ignored `?schema=`,
 * and could leave a second, unused set in the role's own schema.
 */
export async function findSchema(client: pg.Client, asked: string | undefined): Promise<string> {
  const { rows } = await client.query<{ path: string[] }>(
    "SELECT current_schemas(false)::text[] AS path",
  );
  const path = rows[0]?.path ?? [];
  for (const schema of new Set([asked ?? "public", "public", ...path])) {
    if (await isInUse(client, schema)) return schema;
  }
  return asked ?? path[0] ?? "public";
}

async function isInUse(client: pg.Client, schema: string) {
  const ours = await client.query(
    `SELECT 1 FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
     JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = 'accountsRevision'
     WHERE n.nspname = $1 AND c.relname = 'Journal'
       AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')`,
    [schema],
  );
  if (ours.rowCount === 0) return false;
  return (
    (await client.query(`SELECT 1 FROM ${pg.escapeIdentifier(schema)}."Journal"`)).rowCount !== 0
  );
}

/** As one of a connection's `options`, which a space would end. */
export const searchPath = (schema: string) =>
  `-c search_path=${pg.escapeIdentifier(schema).replace(/[\\\s]/g, "\\$&")}`;
