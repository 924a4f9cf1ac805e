import fc from "fast-check";
import { expect, test } from "vitest";
import { openPrograms } from "../../e2e/support/programs.ts";
import { flattened } from "./shallow-parser.ts";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

test("JSON of any ordinary depth is left as it is, brackets in its texts included", () => {
  const unchanged = (value, text) => {
    const json = JSON.stringify([value, `${text}\\"${"[".repeat(200)}\\`, [[]]]);
    expect(flattened(json)).toBe(json);
  };
  fc.assert(fc.property(fc.jsonValue(), fc.string(), unchanged), { seed: 4, numRuns: 500 });
});

test("what is nested too deeply becomes text of its length, and what follows it stays", () => {
  const json = `[${nested(50_000)},"next"]`;
  const value = JSON.parse(flattened(json));
  expect(JSON.stringify(value)).toHaveLength(json.length);
  expect(value.flat(Infinity)).toEqual([expect.stringMatching(/^ +$/), "next"]);
  expect(flattened("[".repeat(50_000))).toHaveLength(99);
  expect(flattened(`2/",${"[".repeat(50_000)}`)).toHaveLength(4 + 99);
});

test("a command of millions of brackets is refused, and a neighbour's unknown field is ignored", async () => {
  const socket = await (await openPrograms()).app.socket();
  const commands = `[1,"locks.announce",{"fileId":"a","more":${nested(3_000_000)}}],[2,"locks.announce",{"fileId":"b","more":${nested(100_000)}}]`;
  socket.io.engine.write(`2["commands",[${commands}]]`);
  await expect
    .poll(() => Object.fromEntries(socket.pushes.replies.flat()))
    .toMatchObject({ 1: { code: "too_large" }, 2: { version: 1 } });
});
