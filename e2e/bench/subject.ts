import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { openCore } from "../../server/core/core.ts";
import { createLog } from "../../server/log.ts";
import { readSettings } from "../../server/settings.ts";
import { doorplate, nodeProcess } from "../faults/processes.ts";
import { callerAt } from "../support/caller.ts";
import { startPostgresql } from "../support/postgresql.ts";

export async function inTemporaryFolder(work) {
  const folder = mkdtempSync(path.join(tmpdir(), "doorplate-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Lends `work` the built server, in its own process, on a durable database with default settings. */
export const withDoorplate = (
  { provider = "SQLite", size = 1, settings = {}, seed = undefined },
  work,
) =>
  inTemporaryFolder(async (folder) => {
    const postgresql = provider === "PostgreSQL" ? await startPostgresql() : undefined;
    const env = {
      DOORPLATE_DATA_DIR: folder,
      ...(postgresql && { DATABASE_URL: postgresql.url }),
      ...settings,
    };
    const nodes = [];
    const sockets = [];
    /** Opens the database as a second process, to fill it faster than a caller could. */
    async function directly(fill) {
      const core = await openCore(readSettings(env), createLog("error"));
      return fill(core).finally(() => core.close());
    }
    try {
      const { key } = JSON.parse(await doorplate(["app", "add", "bench", "--json"], env));
      const seeded = seed && (await directly(seed));
      while (nodes.length < size) {
        nodes.push(await nodeProcess(env));
        await nodes.at(-1).start();
      }
      const caller = (secret, node = nodes[0]) => callerAt(node.url, secret, sockets);
      return await work({ nodes, node: nodes[0], app: caller(key), caller, seeded, directly });
    } finally {
      for (const socket of sockets) socket.close();
      for (const node of nodes) await node.discard();
      await postgresql?.stop();
    }
  });

/** A process's resident memory now, or the most that it has had, in bytes. Linux only. */
export const memoryOf = (pid, field = "VmRSS") =>
  1024 *
  Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
