// npm run migration NAME [COMMIT]
// Writes, for each database, the SQL that leads from the schema at COMMIT (default HEAD; "none"
// for an empty database) to the working tree's. This is `prisma migrate diff` through the
// WebAssembly engine, because the native one is a download.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { root } from "./run.mjs";
import { providers, schemaFor } from "./schemas.mjs";

const [name, commit = "HEAD"] = process.argv.slice(2);
if (!/^[a-z_]+$/.test(name ?? "")) throw new Error("Name the migration, such as add_department.");

const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm"));
const { instance } = await WebAssembly.instantiate(readFileSync(wasm), {
  "./schema_engine_bg.js": bindings,
});
bindings.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const file = "prisma/schema.prisma";
const after = readFileSync(path.join(root, file), "utf8");
const before =
  commit === "none" ? "" : execFileSync("git", ["show", `${commit}:${file}`], { encoding: "utf8" });

for (const provider of providers) {
  const target = (source) =>
    source
      ? { tag: "schemaDatamodel", files: [{ path: file, content: schemaFor(provider, source) }] }
      : { tag: "empty" };
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [[file, schemaFor(provider, after)]] },
    () => {},
    unconnectedAdapter(provider),
  );
  const { stdout } = await engine.diff({
    from: target(before),
    to: target(after),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  const folder = path.join(root, "prisma/migrations", provider);
  mkdirSync(folder, { recursive: true });
  const number = String(parseInt(readdirSync(folder).sort().at(-1) ?? 0) + 1).padStart(4, "0");
  // Doorplate's role should need no right to create schemas.
  const sql = stdout.replace(/-- CreateSchema\n.*\n\n/, "");
  writeFileSync(path.join(folder, `${number}_${name}.sql`), sql);
  console.log(`Wrote ${path.relative(root, folder)}/${number}_${name}.sql`);
}

/** The engine takes its dialect from an adapter. Comparing two schemas needs no database behind it. */
function unconnectedAdapter(provider) {
  const identity = { provider: provider.replace("postgresql", "postgres"), adapterName: "none" };
  const connect = async () => ({
    ...identity,
    queryRaw: async () => ({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: async () => {},
    dispose: async () => {},
  });
  return bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
}
