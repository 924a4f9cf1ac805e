// npm run bench [PART…]. Run nothing else meanwhile. This process is the load; each server has its own.
import { cpus, totalmem } from "node:os";
import { company } from "./company.ts";
import { cycles } from "./cycles.ts";
import { largeFile, manyDocuments } from "./documents.ts";
import { manyLocks, massExpiry } from "./many-locks.ts";
import { versionOf } from "./peers/index.ts";
import { start } from "./start.ts";

const parts = {
  cycles,
  "many-locks": manyLocks,
  "mass-expiry": massExpiry,
  "many-documents": manyDocuments,
  "large-file": largeFile,
  start,
  company,
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = asked.find((name) => !Object.hasOwn(parts, name));
if (unknown)
  throw new Error(`There is no part ${unknown}. Choose from: ${Object.keys(parts).join(", ")}.`);

const versions = ["etcd", "redis-server", "postgres"].map((name) => `${name} ${versionOf(name)}`);
console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
console.log(
  `Node ${process.versions.node}, ${versions.join(", ")}\n\n| Work | Result |\n| --- | --- |`,
);
for (const name of asked) await parts[name]();
