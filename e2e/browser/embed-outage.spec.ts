import { must } from "../support/caller.ts";
import { expect, FILE, test } from "./embed-fixtures.ts";

const NIGHT_MS = 10 * 3_600_000;

test("with no ticket, or no Doorplate, it says so and starts no edit", async ({ host, line }) => {
  const alice = await host.signIn("Alice Chen");
  host.before = (request, response, next) =>
    request.url.endsWith("/ticket") ? response.writeHead(500).end() : next();
  await alice.page.goto("/contracts/1");
  await expect(alice.banner).toContainText("could not be confirmed");
  await expect(alice.terms).not.toBeEditable();

  line.cut();
  host.before = (_request, _response, next) => next();
  await expect(alice.banner).toContainText("The lock service cannot be reached");
  await expect(alice.terms).not.toBeEditable();
  line.mend();
  await alice.is("editing");
});

test("an origin that was left out is named in the console, and editing starts once it is added", async ({
  host,
  site,
}) => {
  const alice = await host.signIn("Alice Chen");
  await site.operate("apps.update", { name: "oa", origins: [] });
  const complaint = alice.page.waitForEvent("console", (message) =>
    message.text().includes(`${host.url} is not among the allowed origins`),
  );
  await alice.page.goto("/contracts/1");
  await complaint;
  await alice.is("unavailable");
  await site.operate("apps.update", { name: "oa", origins: [host.url] });
  await alice.is("editing");
});

test("if the script itself cannot load, the page says so and allows no edit", async ({
  host,
  line,
}) => {
  line.cut();
  const alice = await host.signIn("Alice Chen");
  await alice.page.goto("/contracts/1");
  await expect(alice.banner).toHaveText(/has not loaded/);
  await expect(alice.terms).toBeDisabled();
});

test("a dropped connection releases nothing, and typing goes on", async ({ host, line }) => {
  const alice = await host.open("Alice Chen", "editing");
  const { fence } = (await host.state()).lock;
  line.cut();
  await alice.is("unconfirmed");
  await alice.terms.fill("Typed in the tunnel.");
  await expect.poll(async () => (await host.state()).lock.awaySince).not.toBeNull();
  line.mend();
  await alice.is("editing");
  expect((await host.state()).lock).toMatchObject({ fence, awaySince: null });
});

test.describe("after a night asleep", () => {
  async function sleep({ host, line, site }, overnight, beforeNight = async () => {}) {
    const alice = await host.open("Alice Chen", "editing");
    await alice.terms.fill("Yesterday's work.");
    line.cut();
    await alice.is("unconfirmed");
    await beforeNight();
    site.skipTime(NIGHT_MS);
    await alice.page.evaluate((ms) => {
      const now = Date.now;
      Date.now = () => now() + ms;
    }, NIGHT_MS);
    await alice.is("lost");
    await expect(alice.terms).not.toBeEditable();
    await overnight();
    line.mend();
    return alice;
  }

  test("a free and unchanged file is retaken", async ({ host, line, site }) => {
    const alice = await sleep({ host, line, site }, () => site.sweep());
    await alice.is("editing");
    await expect(alice.banner.getByText("Your unsaved text")).toBeHidden();
    await alice.press("Save");
    await expect(alice.banner).toHaveAttribute("version", "2");
    await expect(alice.terms).toHaveValue("Yesterday's work.");
  });

  test("a changed file is not", async ({ host, line, site }) => {
    const save = () => host.app.call("locks.announce", { fileId: FILE, version: 2 });
    const alice = await sleep({ host, line, site }, save);
    await expect(alice.banner).toContainText("A newer version has been saved.");
    await expect(alice.terms).toHaveValue("Yesterday's work.");
    expect((await host.state()).lock).toBeNull();
  });

  test("nor is a lock that was broken", async ({ host, line, site }) => {
    const alice = await sleep(
      { host, line, site },
      () => site.sweep(),
      () => host.forceUnlock("Gone home"),
    );
    await expect(alice.banner).toContainText("Reason: Gone home");
    await alice.is("lost");
    expect((await host.state()).lock).toBeNull();
  });
});

test.describe("with short timings", () => {
  test.use({ settings: { DOORPLATE_HEARTBEAT: "500ms", DOORPLATE_TIMEOUT: "4s" } });

  test("heartbeats and fresh tickets keep one lock past both their lives", async ({ host }) => {
    const alice = await host.signIn("Alice Chen");
    const terms = { userId: "e1001", userName: "Alice", fileIds: [FILE], role: "editor" };
    host.before = async (request, response, next) => {
      if (!request.url.endsWith("/ticket")) return next();
      response.end(
        JSON.stringify(await host.app.call("tickets.create", { ...terms, ttlMs: 4000 })),
      );
    };
    await alice.page.goto("/contracts/1");
    await alice.is("editing");
    const { fence, acquiredAt } = (await host.state()).lock;
    const heldMs = async () =>
      Date.parse((await host.state()).lock.lastHeartbeat) - Date.parse(acquiredAt);
    await expect.poll(heldMs).toBeGreaterThan(6000);
    expect((await host.state()).lock.fence).toBe(fence);
  });
});

test("each outage is called what it is", async ({ host, site }) => {
  const alice = await host.signIn("Alice Chen");
  let status = 503;
  host.before = (request, response, next) =>
    status && request.url.endsWith("/ticket") ? response.writeHead(status).end() : next();
  await alice.page.goto("/contracts/1");
  await expect(alice.banner).toContainText("The lock service cannot be reached");
  status = 403;
  await expect(alice.banner).toContainText("You may need to sign in again.");
  status = 0;
  await alice.terms.fill("Typed under the old key.");

  await site.operate("keys.revoke", { id: host.app.keyId });
  await alice.is("lost");
  await expect(alice.banner).toContainText(/What you typed is still here.*your administrator/s);
  await expect(alice.terms).not.toBeEditable();
});

test("a stop that Doorplate has not heard is not called free", async ({ host, line }) => {
  const alice = await host.open("Alice Chen", "editing");
  line.silence();
  await alice.page.getByRole("button", { name: "Stop editing" }).dblclick();
  await expect(alice.banner).toContainText("stays locked until the lock service confirms");
  line.mend();
  await expect(alice.banner).toContainText("Nobody is editing this file.");
});

test("an ask whose reply is lost is not called a failure", async ({ host, line }) => {
  await must(host.app.call("locks.acquire", { fileId: FILE }));
  const wang = await host.open("王伟", "locked");
  await wang.press("Ask for it");
  line.loseReplies();
  await wang.page.keyboard.press("Enter");
  await expect.poll(async () => (await host.state()).waiting).toHaveLength(1);
  line.cut();
  await expect(wang.banner.getByRole("alert")).toContainText("may or may not have taken effect");
  line.mend();
  await expect(wang.banner).toContainText("You are number 1 in line.");
  await expect(wang.banner.getByRole("alert")).toBeHidden();
});

test("behind a proxy that leaves upgrades unanswered, only the first page waits", async ({
  host,
  line,
}) => {
  line.hangUpgrades();
  const alice = await host.open("Alice Chen", "editing");
  await alice.page.clock.install();
  await alice.page.clock.pauseAt(Date.now() + 1000);
  await alice.page.reload();
  await alice.is("editing");
});

test("without keepalive, leaving still releases, by ticket and by cookie", async ({
  host,
  site,
  signIn,
}) => {
  function dropKeepalive() {
    delete Request.prototype.keepalive;
    const { fetch } = window;
    // What is sent as the page goes is cancelled with it.
    window.fetch = (url, init) => (init?.keepalive ? new Promise(() => {}) : fetch(url, init));
  }
  const leftMs = ({ lock }) => (lock ? Date.parse(lock.expiresAt) - Date.now() : 0);

  const alice = await host.signIn("Alice Chen");
  await alice.page.addInitScript(dropKeepalive);
  await alice.page.goto("/contracts/1");
  await alice.is("editing");
  await alice.page.goto("about:blank");
  await expect.poll(async () => leftMs(await host.state())).toBeLessThanOrEqual(5000);

  const bob = await site.person("bob");
  const { id } = await must(bob.upload("notes.txt", "one"));
  const state = async () => (await must(bob.call("locks.status", { fileIds: [id] }))).files[0];
  const page = await signIn(bob);
  await page.addInitScript(dropKeepalive);
  await page.goto(`/documents/${id}`);
  await page.getByRole("button", { name: "Edit", exact: true }).click();
  await expect(page.getByText("You are editing")).toBeVisible();
  await page.goto("about:blank");
  await expect.poll(async () => leftMs(await state())).toBeLessThanOrEqual(5000);
});
