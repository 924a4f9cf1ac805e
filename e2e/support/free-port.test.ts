import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";

const each = 500;
/** Takes ports, prints them, and lives on, as a worker does between tests. */
const taker = `
  import { closeSync, writeSync } from "node:fs";
  import { freePort } from ${JSON.stringify(new URL("free-port.ts", import.meta.url).href)};
  for (let n = 0; n < ${each}; n++) writeSync(1, (await freePort()) + " ");
  closeSync(1);
  process.stdin.resume();
`;

test("processes that run side by side are never given the same port", async () => {
  const printed = await Promise.all(
    [1, 2].map(() => {
      const child = spawn(process.execPath, ["--import=tsx", "--input-type=module", "-e", taker]);
      onTestFinished(() => void child.kill());
      return text(child.stdout);
    }),
  );
  expect(new Set(printed.join("").match(/\d+/g)).size).toBe(2 * each);
});
