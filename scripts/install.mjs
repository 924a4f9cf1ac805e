import { runNode } from "./run.mjs";
import { unlessDone } from "./stamp.mjs";

unlessDone("node_modules/.doorplate-stamp", ["package-lock.json"], () => {
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this through npm, as in `npm start`.");
  console.log(
    "Installing dependencies. Compiling SQLite, where that is needed, takes two minutes.",
  );
  // A child inherits the flags of `npm pack --dry-run`.
  runNode([npm, "ci", "--include=dev", "--no-dry-run"]);
});
