import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { binOf, root, runNode } from "./run.mjs";
import { providers, schemaFor } from "./schemas.mjs";
import { unlessDone } from "./stamp.mjs";

const folder = "server/db/generated";

unlessDone(`${folder}/.stamp`, ["prisma/schema.prisma", "package-lock.json"], () => {
  mkdirSync(path.join(root, folder), { recursive: true });
  const source = readFileSync(path.join(root, "prisma/schema.prisma"), "utf8");
  for (const provider of providers) {
    const schema = path.join(root, folder, `${provider}.prisma`);
    writeFileSync(schema, schemaFor(provider, source));
    runNode([binOf("prisma"), "generate", "--no-hints", "--schema", schema], {
      // Generating never runs the schema engine, but downloads it unless this names a program.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    });
  }
});
