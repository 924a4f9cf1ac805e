import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { Linter } from "eslint";
import { expect, test } from "vitest";
import { importRules } from "../scripts/import-rules.mjs";
import { importCircles } from "./support/import-circles.ts";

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

test("a circle is found, be it through types or a late import", () => {
  const sources = new Map([
    ["a.ts", `import type { B } from "./b.ts"`],
    ["b.ts", `export * from "./c.ts"`],
    ["c.ts", `await import("./a.ts")`],
  ]);
  expect(importCircles(sources)).toEqual(["a.ts → b.ts → c.ts → a.ts"]);
});

test("no file imports itself by way of others", () => {
  const files = ["server", "client", "web", "e2e", "scripts"]
    .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => path.join(top, file)))
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && !file.split(path.sep).includes("generated"));
  expect(files).toContain(path.join("client", "index.ts"));
  const sources = new Map(files.map((file) => [file, readFileSync(file, "utf8")]));
  expect(importCircles(sources)).toEqual([]);
});
