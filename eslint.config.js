import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { importRules } from "./scripts/import-rules.mjs";
import { refusalRule } from "./scripts/refusal-rule.mjs";

const tests = ["**/*.test.{ts,tsx}"];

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
  {
    files: ["server/**/*.ts"],
    ignores: [...tests, "server/locks/rules/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[
          "AssignmentExpression[left.object.name='file'][left.property.name=/^(lock|line|version|spent|receipts)$/]",
          "CallExpression[callee.object.name='file'][callee.property.name=/^(grant|hold|end|leave|spend|log|logHold)$/]",
        ].map((selector) => ({
          selector,
          message: "Only server/locks/rules/ changes a file's lock.",
        })),
      ],
    },
  },
  importRules,
  refusalRule,
);
