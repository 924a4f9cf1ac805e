import { must } from "../support/caller.ts";
import { expect, FILE, test } from "./embed-fixtures.ts";

const ORIGINAL = "Three years from 1 March.";
const listed = ({ banner }) =>
  expect.poll(() =>
    banner.locator("[part=unsaved] textarea").evaluateAll((all) => all.map(({ value }) => value)),
  );

/** Runs `meanwhile` when the next post has left its page and has yet to reach the app. */
function beforePost(host, meanwhile) {
  const { before } = host;
  host.before = async (request, response, next) => {
    if (request.method === "POST") {
      host.before = before;
      await meanwhile(response);
    }
    if (!response.writableEnded) before(request, response, next);
  };
}

async function colleagueSaves(host, version) {
  if ((await host.state()).lock) await host.forceUnlock("Urgent");
  const terms = { fileId: FILE, kind: "edit", userId: "e1002" };
  const { token } = await must(host.app.call("locks.acquire", terms));
  const reply = await fetch(`${host.url.replace("oa.test", "127.0.0.1")}/contracts/1`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: "person=e1002" },
    body: new URLSearchParams({ doorplateToken: token, version, title: "Lease", terms: "Wang's" }),
  });
  expect(reply.status).toBe(303);
  await must(host.app.call("locks.release", { fileId: FILE, token }));
}

test("the text of a refused save outlives Reload, later saves and a second loss", async ({
  host,
}) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.terms.fill("First try");
  beforePost(host, () => colleagueSaves(host, 1));
  await alice.press("Save");
  await alice.is("outdated");
  await expect(alice.terms).toHaveValue("First try");
  await alice.press("Reload");
  await expect(alice.terms).toHaveValue("Wang's");
  await listed(alice).toEqual(["First try"]);

  await alice.terms.fill("Saved");
  await alice.press("Save");
  await expect(alice.banner).toHaveAttribute("version", "3");
  await alice.terms.fill("Second try");
  await colleagueSaves(host, 3);
  await expect(alice.banner).toContainText("A newer version has been saved.");
  await alice.press("Reload");
  await listed(alice).toEqual(["First try", "Second try"]);
});

test("text outlives a host that drops it, and answers as if it had saved", async ({ host }) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.terms.fill("Met an error page");
  beforePost(host, (response) => response.writeHead(500).end("Failed"));
  await alice.press("Save");
  await expect(alice.page.getByText("Failed")).toBeVisible();
  await alice.page.goto("/contracts/1");
  await expect(alice.terms).toHaveValue(ORIGINAL);
  await listed(alice).toEqual(["Met an error page"]);
  await alice.banner.getByText("Your unsaved text").click();
  await alice.press("Discard");

  await alice.terms.fill("Met a redirect");
  beforePost(host, async (response) => {
    await colleagueSaves(host, 1);
    response.writeHead(303, { location: "/contracts/1" }).end();
  });
  await alice.press("Save");
  await expect(alice.banner).toHaveAttribute("version", "2");
  await listed(alice).toEqual(["Met a redirect"]);
});

test("a page that saves and reloads by script loses nothing typed", async ({ host }) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.page.evaluate(() => {
    window.showVersion = (version) =>
      document.querySelector("doorplate-banner").setAttribute("version", version);
    addEventListener("doorplate-reload", (event) => {
      event.preventDefault();
      document.forms.contract.terms.value = "Wang's";
      window.showVersion(3);
    });
  });
  await alice.terms.fill("Saved");
  await alice.page.evaluate(async () => {
    const body = new URLSearchParams(new FormData(document.forms.contract));
    await fetch(location.href, { method: "POST", body });
  });
  await alice.terms.fill("Saved, and typed before the reply");
  await alice.page.evaluate(() => window.showVersion(2));
  await colleagueSaves(host, 2);
  await alice.press("Reload");
  await expect(alice.terms).toHaveValue("Wang's");
  await listed(alice).toEqual(["Saved, and typed before the reply"]);
});

test("where the tab can store nothing, Reload warns first", async ({ host }) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await alice.terms.fill("The only copy");
  await colleagueSaves(host, 1);
  await alice.press("Reload");
  await expect(alice.banner.getByRole("alert")).toContainText("cannot keep your text");
  await expect(alice.terms).toHaveValue("The only copy");
  await alice.press("Reload");
  await expect(alice.terms).toHaveValue("Wang's");
});

test("a second click on Save, the first still unanswered, is one save", async ({ host }) => {
  const alice = await host.open("Alice Chen", "editing");
  await alice.terms.fill("Five years.");
  beforePost(host, (response) => Object.assign(response, { redirect: () => {} }));
  await alice.page.evaluate(() => {
    const click = () => document.querySelector("#contract button").click();
    addEventListener("doorplate-change", click, { once: true });
    click();
  });
  await expect(alice.banner).toHaveAttribute("version", "2");
  await alice.is("editing");
  await expect(alice.page.getByText("Not saved")).toHaveCount(0);
  await alice.terms.fill("Something else");
  await listed(alice).toEqual([]);
});
