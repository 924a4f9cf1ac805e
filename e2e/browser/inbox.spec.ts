import { must } from "../support/caller.ts";
import { expect, test } from "./fixtures.ts";
import { row } from "./lists.ts";

const HOUR = 3_600_000;

test("the inbox keeps what happened while its owner was away", async ({ site, signIn }) => {
  const admin = await site.person("root", { name: "Morgan Lee", admin: true });
  const alice = await site.person("alice");
  const bob = await site.person("bob", { name: "Bob Li" });
  const { id: fileId } = await must(bob.upload("合同.docx", ""));
  const checkOut = (person) =>
    person.call("locks.acquire", { fileId, kind: "checkout", ttlMs: 24 * HOUR });

  const { token } = await must(checkOut(bob));
  await must(alice.call("locks.ask", { fileId }));
  await must(bob.call("locks.release", { fileId, token }));
  const { lock } = await must(checkOut(alice));
  await must(bob.call("locks.ask", { fileId, note: "<b>Urgent</b>" }));
  site.skipTime(23.9 * HOUR);
  await site.sweep();
  await must(admin.call("locks.break", { fileId, fence: lock.fence, reason: "客户在等" }));

  const page = await signIn(alice);
  await page.goto("/");
  await expect(page).toHaveTitle("(4) Files · Doorplate");
  await page.getByRole("link", { name: "Inbox 4 unread" }).click();
  await expect(page.getByRole("listitem")).toHaveText([
    /Morgan Lee ended your lock on “合同.docx”.*客户在等New/,
    /Your check-out of “合同.docx” falls due soon.*New/,
    /Bob Li asks for “合同.docx”.*<b>Urgent<\/b>New/,
    /It is your turn with “合同.docx”.*New/,
  ]);
  await expect(page).toHaveTitle("Inbox · Doorplate");
  await page.reload();
  await expect(page.getByRole("listitem")).toHaveCount(4);
  await expect(page.getByText("New", { exact: true })).toHaveCount(0);

  await must(alice.call("locks.ask", { fileId }));
  await must(bob.call("documents.share", { id: fileId, access: { read: [], edit: [] } }));
  await expect(page.getByRole("listitem")).toHaveText([
    /Bob Li ended your place in the line for “合同.docx”.*Access to the document was changed/,
  ]);
  await expect(page.getByRole("listitem").getByRole("link")).toHaveCount(0);
});

test("an inbox open in a background tab counts rather than marks as read", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob");
  const { id: fileId } = await must(alice.upload("plan.txt", ""));
  await must(alice.call("locks.acquire", { fileId }));
  const page = await signIn(alice);
  await page.goto("/inbox");
  await expect(page.getByText("Nothing so far")).toBeVisible();
  const become = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);

  await become("hidden");
  await must(bob.call("locks.ask", { fileId }));
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await expect(page).toHaveTitle(/^\(1\)/);
  expect(await alice.call("inbox.list", {})).toMatchObject({ unread: 1 });
  await become("visible");
  await expect(page).toHaveTitle("Inbox · Doorplate");
});

test("a task appears as it comes, and goes when a fellow handler takes it on", async ({
  site,
  signIn,
}) => {
  const alice = await site.person("alice");
  const bob = await site.person("bob");
  const carol = await site.person("carol");
  const { id } = await must(alice.upload("plan.txt", ""));
  const steps = [
    { name: "Draft", handlers: ["alice"] },
    { name: "Review", handlers: ["bob", "carol"] },
  ];
  let { workflow } = await must(alice.call("steps.set", { id, steps }));
  const page = await signIn(bob);
  await page.goto("/tasks");
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  ({ workflow } = await alice.call("steps.submit", {
    id,
    version: 1,
    position: workflow.position,
  }));
  await expect(row(page, "plan.txt")).toContainText("Review (2/2)");
  await expect(page).toHaveTitle(/^\(1\)/);
  await must(carol.call("steps.submit", { id, version: 1, position: workflow.position }));
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
});
