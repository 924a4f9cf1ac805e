import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import express from "express";
import { root } from "../scripts/run.mjs";
import { openDesk } from "./desk.mjs";
import { startServer } from "./server.mjs";

const heartbeatSeconds = 5;
const timeoutSeconds = 30;
const people = [
  { username: "alice", name: "Alice Chen" },
  { username: "bo", name: "王波" },
  { username: "admin", name: "Morgan Lee", admin: true },
];
const password = randomBytes(9).toString("base64url");

console.log("Starting the demo.");
const server = await startServer(
  {
    DOORPLATE_HEARTBEAT: `${heartbeatSeconds}s`,
    DOORPLATE_TIMEOUT: `${timeoutSeconds}s`,
    DOORPLATE_SWEEP: "* * * * * *",
    DOORPLATE_LOG_LEVEL: "warn",
  },
  people,
  password,
);

const tour = express();
const listener = tour.listen(0, "127.0.0.1");
await once(listener, "listening");
const url = `http://127.0.0.1:${listener.address().port}`;

const desks = await Promise.all(
  people.map(async (person) => ({
    ...person,
    ...(await openDesk(server.url, url, { username: person.username, password })),
  })),
);
const [owner, , admin] = desks;
const { id } = await owner.post(
  `/documents?${new URLSearchParams({ name: "Contract 合同.md" })}`,
  readFileSync(path.join(import.meta.dirname, "contract.md")),
  "application/octet-stream",
);

let cutOff;
const state = () => ({
  heartbeatSeconds,
  timeoutSeconds,
  desks: desks.map((desk) => ({
    name: desk.name,
    admin: desk.admin,
    cut: desk === cutOff,
    url: desk === admin ? `${desk.url}/admin/locks` : `${desk.url}/documents/${id}`,
  })),
});

tour.get("/state", (request, response) => response.json(state()));
tour.post("/cut", async (request, response) => {
  const { files } = await admin.post("/locks/status", JSON.stringify({ fileIds: [id] }));
  cutOff ??= desks.find(({ username }) => username === files[0]?.lock?.userId);
  cutOff?.setCut(true);
  response.json(state());
});
tour.post("/mend", (request, response) => {
  cutOff?.setCut(false);
  cutOff = undefined;
  response.json(state());
});
tour.get("/icon.svg", (request, response) => response.sendFile("web/public/icon.svg", { root }));
tour.use(express.static(path.join(import.meta.dirname, "tour")));

console.log(`
  Open ${url}

  Everyone is signed in already. Should you sign out: ${people.map((one) => one.username).join(", ")}, password ${password}
  Ctrl+C stops the demo and erases ${server.folder}
`);
