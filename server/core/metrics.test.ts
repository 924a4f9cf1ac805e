import { expect, test } from "vitest";
import { seedLocks } from "../../e2e/bench/seed.ts";
import { noSweep, openSite } from "../../e2e/support/vitest.ts";
import { FEW_LOCKS } from "./metrics.ts";

test("a few locks are counted at each scrape, and many are not", async () => {
  const site = await openSite(noSweep);
  let held = 0;
  async function countAt(total) {
    await seedLocks(site.core, held, (held = total), Date.now() + 3_600_000);
    const text = await (await fetch(`${site.url}/metrics`)).text();
    return Number(/^doorplate_locks (\d+)/m.exec(text)[1]);
  }
  expect([await countAt(1), await countAt(2)]).toEqual([1, 2]);
  expect(await countAt(FEW_LOCKS + 1)).toBe(FEW_LOCKS + 1);
  expect(await countAt(FEW_LOCKS + 2)).toBe(FEW_LOCKS + 1);
});
