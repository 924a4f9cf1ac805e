// Installs and builds if need be, then becomes the doorplate command, so that signals reach it.
await import("./install.mjs");
await import("./build.mjs");
await import("../dist/server/cli/main.js");
