import { expect, onTestFinished, test, vi } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY, HOUR } from "../time.ts";

const YEARS = 730 * DAY;
const oldest = (site) =>
  site.core.journal.database.read.event.findFirst({ orderBy: { revision: "asc" } });

test("a clock that is two years ahead for a day erases no history, across a restart", async () => {
  const { site } = await openOffice();
  const first = await oldest(site);
  site.skipTime(YEARS);
  await site.prune();
  await site.restart();
  site.skipTime(DAY);
  await site.prune();
  site.skipTime(-YEARS);
  await site.prune();

  expect(await oldest(site)).toEqual(first);
  expect(site.logs.map(({ msg }) => msg)).toContainEqual(expect.stringContaining("has leapt"));
});

test("a leap that lasts a week is believed", async () => {
  const { site } = await openOffice();
  site.skipTime(YEARS);
  await site.prune();
  site.skipTime(7 * DAY);
  await site.prune();
  expect(await oldest(site)).toBeNull();
});

test("the sweep goes on after the clock is set back", async () => {
  const { site, alice, take } = await openOffice({ DOORPLATE_SWEEP: "* * * * * *" });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - YEARS, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const stored = () => site.core.journal.database.read.fileLock.count();

  // Twice, since one run may have been on its way.
  for (let round = 0; round < 2; round++) {
    await must(take(alice));
    site.skipTime(HOUR);
    await vi.waitUntil(async () => (await stored()) === 0, { timeout: 20_000 });
  }
  expect(await stored()).toBe(0);
});
