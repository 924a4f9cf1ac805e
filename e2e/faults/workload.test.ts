import { expect, test, vi } from "vitest";
import { runWorkload } from "./run.ts";

vi.setConfig({ testTimeout: 600_000 });

const seed = "short";

// One round: each kind of fault once.
test.each([
  ["postgresql", 8],
  ["sqlite", 5],
])("the promises hold under every kind of fault on %s", async (provider, faults) => {
  const run = await runWorkload({ provider, seed, faults, operations: 2000 });

  expect(run.violations).toEqual([]);
  expect(Object.values(run.struck)).not.toContain(0);
  for (const figure of ["acknowledged", "refusedAsStale", "retried", "expiries"])
    expect(run[figure], figure).toBeGreaterThan(0);
});

test("without the token and version checks, the same workload loses updates", async () => {
  const plan = { provider: "sqlite", seed, faults: 0, operations: 4000, careless: true };
  const { violations } = await runWorkload(plan);

  expect(violations.map(({ promise }) => promise)).toContain("no lost update");
});
