import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { root } from "./run.mjs";

function filesBelow(name) {
  if (!statSync(name).isDirectory()) return [name];
  return readdirSync(name).flatMap((child) => filesBelow(path.join(name, child)));
}

/** Does `work` unless the stamp file shows that it was last done on these very sources. */
export function unlessDone(stampFile, sources, work) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of sources.flatMap((source) => filesBelow(path.join(root, source)))) {
    hash.update(path.relative(root, file)).update(readFileSync(file));
  }
  const stamp = path.join(root, stampFile);
  const digest = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}
