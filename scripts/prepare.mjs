// npm runs this after `npm ci`, before `npm pack`, and when it installs from a git address.
// package.json sends its output to standard error, since scripts read what `npm pack` prints.
import { existsSync } from "node:fs";
import path from "node:path";
import { root } from "./run.mjs";

// Only packing comes without dependencies. Installing at any other time would recurse.
const bare = !existsSync(path.join(root, "node_modules"));
if (bare && process.env.npm_command === "pack") await import("./install.mjs");
await import("./build.mjs");
