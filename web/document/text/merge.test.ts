import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeTexts } from "./merge.ts";

const lines = (letters) => [...letters].join("\n");

test.each([
  ["edits far apart", "abcde", "Abcde", "abcdE", "AbcdE", 0],
  ["edits on neighbouring lines", "abc", "aBc", "abC", "aBC", 0],
  ["an insertion and a deletion", "abcde", "axybcde", "abce", "axybce", 0],
  ["the same edit on both sides", "abc", "aBc", "aBc", "aBc", 0],
  ["rival edits, beside one that merges", "abcde", "aXcde", "aYcdE", "aXcdE", 1],
  ["rival insertions at one place", "ab", "axb", "ayb", "axb", 1],
  ["an edit inside what the other deleted", "abcd", "ad", "abCd", "ad", 1],
])("merging %s", (_, base, mine, theirs, merged, conflicts) => {
  expect(mergeTexts(lines(base), lines(mine), lines(theirs))).toEqual({
    text: lines(merged),
    conflicts,
  });
});

test("when only one side changed, the merge is that side", () => {
  const text = fc.array(fc.constantFrom(..."abcd", "")).map((all) => all.join("\n"));
  const property = fc.property(text, text, (base, changed) => {
    expect(mergeTexts(base, base, changed)).toEqual({ text: changed, conflicts: 0 });
    expect(mergeTexts(base, changed, base)).toEqual({ text: changed, conflicts: 0 });
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
