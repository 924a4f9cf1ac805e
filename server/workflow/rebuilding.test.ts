import { expect, test } from "vitest";
import { rebuildRun } from "./rebuilding.ts";

const TYPES = { "+": "submitted", "-": "returned", "^": "reopened", "*": "steps_changed" };

/** In `log`, "ann+A" is Ann's submit of the step called A. `whole` puts the upload before it. */
function rebuilt(names, step, log, whole = true) {
  const steps = [...names].map((name, at) => ({ id: String(at), name, handlers: ["eve"] }));
  const moves = log.split(" ").map((one) => /^(\w+)(\W)(\w?)$/.exec(one));
  const events = [
    ...(whole ? [{ type: "created" }] : []),
    ...moves.map(([, userId, sign, step]) => ({ userId, type: TYPES[sign], step })),
  ].map((event, at) => ({ ...event, revision: at + 1, at: at + 1, version: 1 }));
  const { run, signOffs } = rebuildRun({ steps, step, ownerId: "ann" }, events, 99);
  expect(Object.values(run.acted).flat()).toEqual([]);
  return [
    ...signOffs.map((one) => [one.userId, one.stepId, one.voidedBy ?? []].flat().join(":")),
    ...run.unrecorded.map((id) => `?${id}`),
  ].join(" ");
}

test.each([
  ["one who signed every step", ["ABC", 3, "ann*A ann+A ann+B ann+C ann*"], "ann:0 ann:1 ann:2"],
  ["a return", ["ABC", 2, "ann+A bo+B cy-C bo-B di+A bo+B"], "ann:0:return bo:1:return di:0 bo:1"],
  ["a return that stands", ["AB", 0, "ann+A bo-B"], "ann:0:return"],
  ["a reopening", ["AB", 1, "ann+A bo+B ann^B"], "ann:0 bo:1:reopen"],
  ["namesakes", ["AAA", 3, "ann+A bo+A cy-A di+A cy+A"], "ann:0 bo:1:return di:1 cy:2"],
  ["a step added at the end", ["AB", 2, "ann+A ann*"], "ann:0"],
  ["a step renamed since", ["XB", 2, "ann+A bo+B ann*"], "ann::change bo:1 ?0"],
  ["a return, then skipped", ["BC", 1, "ann+A bo+B cy-C ann*"], "ann::change bo:0:return ?0"],
  [
    "a reopening, then skipped",
    ["BC", 1, "ann+A bo+B cy+C ann^B ann*"],
    "ann::change bo:0:reopen cy:1:reopen ?0",
  ],
  ["a return to a step that went", ["AC", 1, "ann+A bo+B cy-C ann*"], "ann:0 bo::return"],
  ["an earlier run", ["AB", 1, "cy+A cy+B ann* ann*A bo+A"], "cy::change cy::change bo:0"],
  ["a pruned log", ["ABC", 3, "cy+C", false], "cy:2 ?0 ?1"],
])("the log of 0.1.0 tells of %s", (_, document, expected) => {
  expect(rebuilt(...document)).toBe(expected);
});
