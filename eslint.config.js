import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const tests = ["**/*.test.{ts,tsx}"];

/** The server's folders from the top down. Each may import only from the rows below its own. */
const layers = [
  ["cli"],
  ["node"],
  ["dav"],
  ["api"],
  ["commands"],
  ["webhooks"],
  ["documents"],
  ["locks", "accounts"],
  ["journal"],
  ["db"],
];

const forbid = (files, ...patterns) => ({
  files,
  ignores: tests,
  rules: { "no-restricted-imports": ["error", { patterns }] },
});

const oneWayImports = layers.flatMap((row, depth) =>
  row.map((folder) => {
    const above = layers.slice(0, depth + 1).flat();
    return forbid(
      [`server/${folder}/**`],
      {
        regex: `^(\\.\\./)+(${[...above.filter((name) => name !== folder), "web", "e2e"].join("|")})/`,
        message: "Imports run one way: see docs/architecture.md.",
      },
      ...(folder === "cli"
        ? []
        : [
            {
              regex: "\\.\\./client/(?!protocol/)",
              message: "The server takes only client/protocol.",
            },
          ]),
    );
  }),
);

export default defineConfig(
  globalIgnores(["dist", "data", "server/db/generated", "test-results"]),
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["{server,client,web}/**/*.{ts,tsx}"],
    ignores: tests,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": [
        "error",
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  { files: ["{web,client}/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  ...oneWayImports,
  forbid(["web/**"], { regex: "/(server|e2e)/", message: "web/ is built on client/ alone." }),
  forbid(["client/**"], { regex: "/(server|web|e2e)/", message: "client/ stands alone." }),
);
