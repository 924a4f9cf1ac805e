import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test as base } from "./fixtures.ts";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => {
    const program = spawn(process.execPath, ["demo/main.mjs"], {
      // A real installation's settings must not reach the demo.
      env: { ...process.env, DATABASE_URL: "not the demo's", DOORPLATE_TIMEOUT: "nonsense" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(program, "exit");
    async function stop() {
      program.kill("SIGINT");
      await ended;
    }
    let url, folder;
    for await (const line of createInterface(program.stdout)) {
      url ??= /Open (http\S+)/.exec(line)?.[1];
      if ((folder = /erases (.+)/.exec(line)?.[1])) break;
    }
    await use({ url, folder, stop });
    await stop();
  },
});

/** Lets Alice edit, then cuts her connection. Gives the three people's frames. */
async function cutTheHolderOff(page, demo) {
  test.slow();
  await page.setViewportSize({ width: 1600, height: 900 });
  await page.goto(demo.url);
  await expect(page.getByText(/heartbeat every 5\ss.*after 30\ss/)).toBeVisible();
  const [alice, bo, admin] = ["Alice Chen", "王波", "Morgan Lee"].map((name) =>
    page.getByTitle(name).contentFrame(),
  );
  const cut = page.getByRole("button", { name: "Cut the holder’s connection" });
  await cut.click();
  await expect(page.getByText("Nobody holds the contract yet")).toBeVisible();

  // Three copies of the app are loading at once.
  await alice.getByRole("button", { name: "Edit", exact: true }).click({ timeout: 90_000 });
  await expect(bo.getByText("Locked by Alice Chen")).toBeVisible();
  await expect(admin.locator("tbody")).toContainText("Alice Chen");

  await cut.click();
  await expect(admin.locator("tbody")).toContainText("Away");
  return { alice, bo, admin };
}

test("the demo shows three people, and leaves nothing behind", async ({ demo, page }) => {
  await cutTheHolderOff(page, demo);
  expect(existsSync(demo.folder)).toBe(true);
  await demo.stop();
  expect(existsSync(demo.folder)).toBe(false);
});

// The demo is another process, whose clock no test can move.
test("in the demo, a cut connection frees the contract @long", async ({ demo, page }) => {
  const { alice, bo, admin } = await cutTheHolderOff(page, demo);
  await expect(admin.getByText("Nothing is locked")).toBeVisible({ timeout: 60_000 });
  await bo.getByRole("button", { name: "Edit", exact: true }).click();
  await page.getByRole("button", { name: "Reconnect Alice Chen" }).click();
  await expect(alice.getByText("Locked by 王波")).toBeVisible();
});

test("none of the demo is reachable on a real server", async ({ site, visit }) => {
  for (const path of ["/cut", "/mend"]) {
    expect((await fetch(site.url + path, { method: "POST" })).status).toBe(404);
  }
  const page = await visit();
  for (const path of ["/state", "/demo"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  }
});
