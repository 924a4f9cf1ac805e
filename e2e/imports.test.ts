import { Linter } from "eslint";
import { expect, test } from "vitest";
import { importRules } from "../scripts/import-rules.mjs";

const complaints = (file, code) =>
  new Linter().verify(code, importRules, file).map(({ message }) => message);

test.each([
  ["server/db/a.ts", `import "../journal/b.ts"`],
  ["server/locks/rules/a.ts", `import "../../documents/b.ts"`],
  ["server/journal/a.ts", `await import("../commands/b.ts")`],
  ["server/time.ts", `export * from "./db/b.ts"`],
  ["server/unlisted/a.ts", `import "../db/b.ts"`],
  ["server/api/a.ts", `export { b } from "../../client/b.ts"`],
  ["client/protocol/a.ts", `import "../b.ts"`],
  ["client/a.ts", `import "../web/b.ts"`],
  ["web/a.tsx", `import "../server/time.ts"`],
])("lint refuses in %s: %s", (file, code) => {
  expect(complaints(file, code)).toEqual([expect.stringContaining("may not import from")]);
});

test("lint allows imports that run downwards", () => {
  const code = `import "./b.ts"; import "../db/b.ts"; import "../../client/protocol/b.ts"`;
  expect(complaints("server/api/a.ts", code)).toEqual([]);
});
