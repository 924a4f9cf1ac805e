import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const shared = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000, interval: 20 } },
  // Loading the server and warming Prisma anew for each file would double the run.
  isolate: false,
};
const withDatabase = ["{server,client,examples,e2e}/**/*.test.{ts,tsx}"];
/** This replaces a module, which would leak into other files. It starts both databases itself. */
const isolated = ["server/db/backup.test.ts"];
/** For `npm run test:long`. */
const faults = ["e2e/faults/*.test.ts"];
const never = [...isolated, ...faults, "**/node_modules/**"];
/** These open no site, or start databases of their own, so once is enough. */
const once = [
  "server/locks/rules/**",
  "server/*.test.ts",
  "server/journal/gate.test.ts",
  "server/db/sqlite.test.ts",
  "server/db/postgresql.test.ts",
  "server/node/cron.test.ts",
  "server/accounts/people-csv.test.ts",
  "server/documents/link-address.test.ts",
  "e2e/compatibility/contracts.test.ts",
  // About the wire or the client, and neither storage nor concurrency.
  "server/api/{frames,openapi,shallow-parser}.test.ts",
  "server/commands/accounts/oidc-membership.test.ts",
  "client/{connection/connection,holds/hold}.test.ts",
  "e2e/imports.test.ts",
  "e2e/operating-guide.test.ts",
  "e2e/support/**",
  // Slow, and the same code judges permission on both.
  "e2e/permissions/**",
  // Slow, and about processes and signals.
  "server/cli/run.test.ts",
];

export default defineConfig({
  test: {
    // Tests often wait on the product's timers, which leaves cores free.
    maxWorkers: availableParallelism() + 2,
    projects: [
      { test: { ...shared, name: "faults", include: faults } },
      { test: { ...shared, name: "isolated", include: isolated, isolate: true } },
      {
        test: {
          ...shared,
          name: "sqlite",
          include: [...withDatabase, "web/**/*.test.{ts,tsx}"],
          exclude: never,
        },
      },
      {
        test: {
          ...shared,
          name: "postgresql",
          include: withDatabase,
          exclude: [...once, ...never],
          globalSetup: "e2e/support/postgresql-setup.ts",
        },
      },
    ],
  },
});
