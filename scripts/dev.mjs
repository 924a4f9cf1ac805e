// The server restarts and the web app reloads as their sources change. People open Vite's address.
import "./install.mjs";
import { spawn } from "node:child_process";
import path from "node:path";
import { binOf, root } from "./run.mjs";

await import("./generate.mjs");
const { createServer } = await import("vite");

const port = process.env.PORT ?? "3000";
const target = `http://127.0.0.1:${port}`;
const vite = await createServer({
  configFile: path.join(root, "web/vite.config.ts"),
  server: {
    host: "127.0.0.1",
    proxy: { "^/(api/v1|dav)/": { target }, "/socket.io": { target, ws: true } },
  },
});
await vite.listen();

const server = spawn(
  process.execPath,
  [binOf("tsx"), "watch", "--clear-screen=false", "server/cli/main.ts", "serve"],
  {
    cwd: root,
    stdio: "inherit",
    env: {
      ...process.env,
      HOST: "127.0.0.1",
      PORT: port,
      DOORPLATE_PUBLIC_URL: vite.resolvedUrls.local[0],
    },
  },
);
console.log(`Open ${vite.resolvedUrls.local[0]}`);
process.on("exit", () => server.kill());
server.on("exit", (status) => process.exit(status ?? 0));
