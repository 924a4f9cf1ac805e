import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { root } from "../../scripts/run.mjs";

const folder = path.join(import.meta.dirname, "releases");

export const thisVersion = JSON.parse(
  readFileSync(path.join(root, "package.json"), "utf8"),
).version;
export const releases = () => readdirSync(folder);
export const fileOf = (version, name = "") => path.join(folder, version, name);
export const recorded = (version, name) => JSON.parse(readFileSync(fileOf(version, name), "utf8"));

export function migrationDigests() {
  const migrations = path.join(root, "prisma/migrations");
  const digestOf = (name) => hash("sha256", readFileSync(path.join(migrations, name)));
  return Object.fromEntries(
    readdirSync(migrations, { recursive: true })
      .filter((name) => name.endsWith(".sql"))
      .map((name) => [name.replace(path.sep, "/"), digestOf(name)]),
  );
}
