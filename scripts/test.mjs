import "./install.mjs";
import { requirePrograms } from "./programs.mjs";
import { binOf, runNode } from "./run.mjs";

/** The browser tests that drive an office program, move a huge file or take random steps. */
const LONG = "libreoffice\\.spec|random-tabs\\.spec|500 MiB";

requirePrograms({
  "chromium-headless-shell": "chromium-headless-shell",
  "fonts-noto-cjk": "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
  "libreoffice-calc": "/usr/lib/libreoffice/program/scalc",
  "libreoffice-writer": "/usr/lib/libreoffice/program/swriter",
  nginx: "nginx",
  openssl: "openssl",
  postgresql: "initdb",
  "python3-uno": "/usr/lib/python3/dist-packages/uno.py",
});

await import("./build.mjs");
const long = process.argv.includes("--long");
if (!long) {
  runNode([process.env.npm_execpath, "run", "typecheck"]);
  runNode([process.env.npm_execpath, "run", "lint"]);
}
runNode([binOf("vitest"), "run", "--project", long ? "faults" : "!faults"]);
runNode([binOf("@playwright/test", "playwright"), "test", long ? "--grep" : "--grep-invert", LONG]);
