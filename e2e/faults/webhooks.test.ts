import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { SECOND } from "../../server/time.ts";
import { must } from "../support/caller.ts";
import { newDatabase, startPostgresql } from "../support/postgresql.ts";
import { openWebhooks, take } from "../support/webhooks.ts";

async function postgresql() {
  const server = await startPostgresql();
  onTestFinished(server.stop);
  return { DATABASE_URL: await newDatabase(server.url) };
}

test("a receiver that hangs delays no command and no other webhook, and is given up on", async () => {
  const { subscribe, lock } = await openWebhooks();
  const [slow, quick] = [await subscribe(), await subscribe()];
  let waiting = false;
  slow.answer = (response) => {
    waiting = true;
    response.once("close", () => (waiting = false));
  };
  await must(lock("a"));
  await expect.poll(() => waiting).toBe(true);
  expect(await lock("b")).toMatchObject({ ok: true });
  await expect.poll(quick.seen).toEqual(["a", "b"]);
  expect({ waiting, seen: slow.seen() }).toEqual({ waiting: true, seen: ["a"] });
  await expect
    .poll(slow.state, { timeout: 40 * SECOND, interval: 250 })
    .toMatchObject({ lastError: { message: "No answer within 15 seconds." } });
});

test.for([
  ["SQLite", () => ({})],
  ["PostgreSQL", postgresql],
])(
  "on %s, a node that is killed while it delivers is relieved once its claim lapses",
  async ([, database]) => {
    const { site, subscribe, lock } = await openWebhooks(await database());
    const hook = await subscribe();
    hook.answer = () => undefined;
    await must(lock("a"));
    await expect.poll(hook.seen).toEqual(["a"]);
    await site.restart(async () => {
      const doomed = spawn(process.execPath, ["--import=tsx", "server/cli/main.ts", "serve"], {
        env: { ...process.env, ...site.env, PORT: "0" },
        stdio: "ignore",
      });
      const ended = once(doomed, "exit");
      try {
        await expect.poll(hook.seen, { timeout: 45 * SECOND }).toEqual(["a", "a"]);
      } finally {
        doomed.kill("SIGKILL");
        await ended;
      }
    });
    hook.answer = take;
    // Once a later webhook is served, this node has looked at the claimed one and left it alone.
    const witness = await subscribe();
    await must(lock("b"));
    await expect.poll(witness.seen).toEqual(["b"]);
    expect(hook.seen()).toEqual(["a", "a"]);
    site.skipTime(30 * SECOND);
    await expect.poll(hook.seen).toEqual(["a", "a", "a", "b"]);
  },
);
