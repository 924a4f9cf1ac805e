import { DAY } from "../../server/time.ts";
import { must, refused } from "../support/caller.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";

test("the policy says what will go, and a draft of an erased version is merged by hand", async ({
  site,
  signIn,
}) => {
  // Early in a day by UTC, so that all three versions are of that day.
  site.skipTime(DAY - (Date.now() % DAY));
  const admin = await site.person("root", { admin: true });
  const { id } = await must(admin.upload("plan.txt", "one"));
  for (const text of ["two", "three"]) await must(admin.checkIn(id, text));
  site.skipTime(3 * DAY);
  const page = await signIn(admin);
  const policy = async () => (await must(admin.call("session.get"))).policy;

  await page.goto("/admin/policy");
  await page.getByRole("switch", { name: "Thin out old versions" }).check();
  await page.getByLabel("Older than, in days").fill("2");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toContainText("2 old versions (6 B)");
  await expectAccessible(page);
  expect(await policy()).toMatchObject({ thinVersionsAfterMs: null });
  await page.getByRole("button", { name: "Save and erase" }).click();
  await expect(page.getByText("Policy saved")).toBeVisible();

  await page.getByRole("link", { name: "Storage" }).click();
  const old = page.getByRole("listitem").filter({ hasText: "Old versions" });
  await expect(old).toBeVisible();
  await site.tidy();
  await page.getByRole("button", { name: "Measure again" }).click();
  await expect(old).toContainText("0 versions");

  await page.getByRole("link", { name: "Policy" }).click();
  await page.getByRole("switch", { name: "Thin out old versions" }).uncheck();
  await page.getByRole("button", { name: "Save" }).click();
  await expect.poll(policy).toMatchObject({ thinVersionsAfterMs: null });

  await refused("stale_version", admin.checkIn(id, "mine", { baseVersion: 1 }));
  await page.goto(`/documents/${id}`);
  await page.getByRole("button", { name: "Merge" }).click();
  await expect(page.getByRole("dialog")).toContainText("is no longer kept");
});
