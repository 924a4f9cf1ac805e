// Fills a real file system under a node, and prints what callers saw. It mounts that file system, so
// full-disk.test.ts runs it in a mount namespace of its own.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import path from "node:path";
import { must } from "../support/caller.ts";
import { startCluster } from "./cluster.ts";

const [provider, disk] = process.argv.slice(2);
const ballast = path.join(disk, "ballast");

function fill() {
  try {
    for (;;) appendFileSync(ballast, Buffer.alloc(1 << 20));
  } catch (error) {
    if (error.code !== "ENOSPC") throw error;
  }
}

execFileSync("mount", ["-t", "tmpfs", "-o", "size=96m,mode=1777", "tmpfs", disk]);
const cluster = await startCluster({ provider, parent: disk });
try {
  const { admin, nodes } = cluster;
  const { id } = await must(admin.upload("plan.txt", "first"));
  const { token } = await must(admin.call("locks.acquire", { fileId: id }));
  const saved = ["first"];
  async function save() {
    const text = randomBytes(100_000).toString("hex");
    const reply = await admin.save(id, text, { token, baseVersion: saved.length });
    if (reply.ok) saved.push(text);
    return reply;
  }
  async function versionsIntact() {
    const intact = saved.map(async (text, i) => {
      const response = await admin.fetch(`/documents/${id}/content?version=${i + 1}&preview=true`);
      return (await response.text()) === text;
    });
    return (await Promise.all(intact)).every(Boolean);
  }
  await must(save());

  fill();
  // A database has some room of its own left.
  let first = await save();
  while (first.ok) first = await save();
  const whileFull = { refusals: [first, await save()], intact: await versionsIntact() };

  rmSync(ballast);
  await nodes[0].ready();
  const afterwards = { saved: (await save()).ok, intact: await versionsIntact() };

  await nodes[0].end("SIGKILL");
  await cluster.postgresql?.halt("SIGQUIT");
  await cluster.postgresql?.start();
  await nodes[0].start();
  const afterCrash = { intact: await versionsIntact() };
  console.log(JSON.stringify({ whileFull, afterwards, afterCrash }));
} finally {
  await cluster.stop();
}
