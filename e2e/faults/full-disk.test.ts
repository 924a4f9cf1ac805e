import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, rmdirSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";

// Anyone but root needs a user namespace to mount. They stay themselves: PostgreSQL refuses root.
const namespace = ["--mount", ...(process.getuid?.() ? ["--map-current-user", "--keep-caps"] : [])];
const mayMount =
  spawnSync("unshare", [...namespace, "mount", "-t", "tmpfs", "tmpfs", tmpdir()]).status === 0;

test.for(["sqlite", "postgresql"])(
  "a full disk under %s is named, loses nothing, and is got over without a restart",
  { timeout: 300_000 },
  async (provider, { skip }) => {
    skip(!mayMount && !process.env.CI, "needs Linux, and root or unprivileged user namespaces");
    const disk = mkdtempSync(path.join(tmpdir(), "doorplate-disk-"));
    onTestFinished(() => rmdirSync(disk));
    const script = [process.execPath, "--import", "tsx", "e2e/faults/full-disk.ts", provider, disk];

    const { stdout } = await promisify(execFile)("unshare", [...namespace, ...script]);

    const full = { status: 503, code: "unavailable", cause: "disk_full" };
    expect(JSON.parse(stdout)).toMatchObject({
      whileFull: { refusals: [full, full], intact: true },
      afterwards: { saved: true, intact: true },
      afterCrash: { intact: true },
    });
  },
);
