// npm run check:install [-- tarball|git] [--keep]
// Installs Doorplate into a new project outside the checkout, and runs e2e/install there.
// The git address gives what is committed, and the tarball what is in the working tree.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { binOf, readJson, root } from "./run.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { keep: { type: "boolean" } },
});
const { name, version, dependencies, devDependencies } = readJson("package.json");
const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, stdio: "inherit" });

/** `--engine-strict` would also judge the tools that build a git address, which npm does silently. */
function install(cwd, packages) {
  const args = [process.env.npm_execpath, "install", "--loglevel=warn", ...packages];
  const stdio = ["inherit", "inherit", "pipe"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio, encoding: "utf8" });
  process.stderr.write(stderr);
  assert.equal(status, 0, "npm install failed.");
  assert.ok(!stderr.includes("EBADENGINE"), `A package does not support Node ${process.version}.`);
}

const sources = {
  tarball(project) {
    npm(root, "pack", "--loglevel=warn", "--pack-destination", project);
    return [`./${name}-${version}.tgz`];
  },
  git() {
    const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" });
    // npm 12 refuses a git address without the flag.
    return ["--allow-git=all", `git+${pathToFileURL(root)}#${commit.trim()}`];
  },
};

/** What a TypeScript project with Express and React has of its own. */
const hostPackages = ["typescript", "express", "react", "react-dom"]
  .concat(["node", "express", "react", "react-dom"].map((each) => `@types/${each}`))
  .map((each) => `${each}@${dependencies[each] ?? devDependencies[each]}`);

// Node 20 and 22 come with npm 10, which refuses some lock files that later ones write.
const locked = mkdtempSync(path.join(tmpdir(), "doorplate-lock-"));
for (const file of ["package.json", "package-lock.json"])
  cpSync(path.join(root, file), path.join(locked, file));
const dryRun = ["ci", "--dry-run", "--ignore-scripts", "--loglevel=error"];
npm(locked, "exec", "--yes", "npm@10", "--", ...dryRun);
rmSync(locked, { recursive: true });

for (const source of positionals.length > 0 ? positionals : Object.keys(sources)) {
  assert.ok(Object.hasOwn(sources, source), `${source} is neither tarball nor git.`);
  const project = mkdtempSync(path.join(tmpdir(), `doorplate-${source}-`));
  console.log(`Installing from ${source} into ${project}`);
  cpSync(path.join(root, "e2e/install"), project, { recursive: true });
  install(project, [...sources[source](project), ...hostPackages]);

  // Two copies of SQLite in one process would drop each other's file locks.
  const installed = Object.keys(readJson(project, "package-lock.json").packages);
  const copies = installed.filter((folder) => folder.endsWith("node_modules/better-sqlite3"));
  assert.equal(copies.length, 1, `better-sqlite3 is in ${copies.join(" and ")}.`);

  npm(project, "test");
  const serves = [binOf("tsx"), path.join(root, "e2e/install/serves.ts")];
  execFileSync(process.execPath, serves, { cwd: project, stdio: "inherit" });
  if (!values.keep) rmSync(project, { recursive: true });
}
