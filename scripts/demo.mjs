await import("./install.mjs");
await import("./build.mjs");
await import("../demo/main.mjs");
