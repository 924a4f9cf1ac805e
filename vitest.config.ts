import { defineConfig } from "vitest/config";

const shared = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000, interval: 20 } },
};
const withDatabase = ["{server,client,examples,e2e}/**/*.test.{ts,tsx}"];
/** These open no site, or start databases of their own, so once is enough. */
const once = [
  "server/locks/rules/**",
  "server/*.test.ts",
  "server/cli/dot-env.test.ts",
  "server/db/backup.test.ts",
  "e2e/compatibility/contracts.test.ts",
  "e2e/faults/**",
  "e2e/imports.test.ts",
  // Slow, and the same code judges permission on both.
  "e2e/permissions/**",
];

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: "sqlite", include: [...withDatabase, "web/**/*.test.{ts,tsx}"] } },
      {
        test: {
          ...shared,
          name: "postgresql",
          include: withDatabase,
          exclude: [...once, "**/node_modules/**"],
          globalSetup: "e2e/support/postgresql-setup.ts",
        },
      },
    ],
  },
});
