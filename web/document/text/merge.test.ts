import fc from "fast-check";
import { expect, test } from "vitest";
import { compareTexts, mergeTexts } from "./merge.ts";

const lines = (letters) => [...letters].join("\n");
const show = (merged) =>
  merged
    .map((piece) => (piece.mine ? `(${piece.mine.join("")}|${piece.theirs.join("")})` : piece))
    .join("");
const taking = (side, merged) => merged.flatMap((piece) => piece[side] ?? piece);

test.each([
  ["edits far apart", "abcde", "Abcde", "abcdE", "AbcdE"],
  ["edits on neighbouring lines", "abc", "aBc", "abC", "aBC"],
  ["an insertion and a deletion", "abcde", "axybcde", "abce", "axybce"],
  ["the same edit on both sides", "abc", "aBc", "aBc", "aBc"],
  ["rival edits, beside one that merges", "abcde", "aXcde", "aYcdE", "a(X|Y)cdE"],
  ["rival insertions at one place", "ab", "axb", "ayb", "a(x|y)b"],
  ["a line from each at the end", "ab", "abx", "aby", "ab(x|y)"],
  ["an edit inside what the other deleted", "abcd", "ad", "abCd", "a(|C)d"],
  ["one line of eight that the other changed", "abcdefgh", "abcXefgh", "ABCDEFGH", "ABC(X|D)EFGH"],
  ["a line that became either of two", "abc", "abX", "abPQ", "ab(X|PQ)"],
  ["a line that both added, beside one that one changed", "abc", "abPc", "abPQ", "abPQ"],
  ["the same change, and a line after it from one", "abc", "aXc", "aXYc", "aXYc"],
  ["a line that one wrote in place of another", "abc", "XNbY", "aXbY", "X(N|X)bY"],
  ["rival rewrites of a passage", "abcd", "aXYd", "aPQd", "a(XY|PQ)d"],
])("merging %s", (_, base, mine, theirs, merged) => {
  expect(show(mergeTexts(lines(base), lines(mine), lines(theirs)))).toBe(merged);
});

test("in a passage that also grew, a conflict is with the line that is most alike", () => {
  const merged = mergeTexts(
    "Price: 100\nTerm: 1 year\nPlace: Suzhou",
    "Price: 100\nTerm: 3 years\nPlace: Suzhou",
    "Whereas both agree\nPrice: 120\nTerm: 2 years\nPlace: Wuxi",
  );
  expect(merged).toEqual([
    "Whereas both agree",
    "Price: 120",
    { mine: ["Term: 3 years"], theirs: ["Term: 2 years"] },
    "Place: Wuxi",
  ]);
});

test("a rewrite too large to pair by likeness still costs one line", () => {
  const base = Array.from({ length: 5000 }, (_, n) => `line ${n}`);
  const theirs = base.map((line) => `${line}!`);
  const merged = mergeTexts(base.join("\n"), base.with(7, "mine").join("\n"), theirs.join("\n"));
  expect(taking("mine", merged)).toEqual(theirs.with(7, "mine"));
});

const anyText = fc.array(fc.constantFrom(..."abcd", "")).map((all) => all.join("\n"));

test("when only one side changed, the merge is that side", () => {
  const property = fc.property(anyText, anyText, (base, changed) => {
    expect(mergeTexts(base, base, changed).join("\n")).toBe(changed);
    expect(mergeTexts(base, changed, base).join("\n")).toBe(changed);
    expect(mergeTexts(base, changed, changed).join("\n")).toBe(changed);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("with no base, either choice throughout gives that side", () => {
  const property = fc.property(anyText, anyText, (mine, theirs) => {
    expect(taking("mine", compareTexts(mine, theirs)).join("\n")).toBe(mine);
    expect(taking("theirs", compareTexts(mine, theirs)).join("\n")).toBe(theirs);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

const WORDS = [
  "price",
  "delivery",
  "warranty",
  "付款方式",
  "违约责任",
  "notices",
  "tax",
  "保密条款",
  "law",
  "seal",
];
const deed = fc.record({
  line: fc.constantFrom("keep", "change", "change", "delete"),
  insert: fc.boolean(),
});
const deeds = fc.array(fc.record({ mine: deed, theirs: deed }), {
  minLength: 1,
  maxLength: WORDS.length,
});

test("no line that only one side changed is ever lost, whatever is chosen at the conflicts", () => {
  const property = fc.property(deeds, (all) => {
    const base = all.map((_, n) => `${WORDS[n]} ${WORDS[n]}`);
    const mark = { mine: "①", theirs: "②" };
    const changed = (side, n) => `${base[n]}${mark[side]}`;
    const inserted = (side, n) => mark[side].repeat(n + 2);
    const textOf = (side) =>
      [
        ...all.flatMap(({ [side]: { line, insert } }, n) => [
          ...{ keep: [base[n]], change: [changed(side, n)], delete: [] }[line],
          ...(insert ? [inserted(side, n)] : []),
        ]),
        "",
      ].join("\n");
    const merged = mergeTexts([...base, ""].join("\n"), textOf("mine"), textOf("theirs"));

    for (const [side, other] of [
      ["mine", "theirs"],
      ["theirs", "mine"],
    ]) {
      const [mineWins, otherWins] = [taking(side, merged), taking(other, merged)];
      all.forEach(({ [side]: own, [other]: rival }, n) => {
        if (own.insert) expect(mineWins).toContain(inserted(side, n));
        if (own.line === "change") expect(mineWins).toContain(changed(side, n));
        if (own.line === "change" && rival.line === "keep")
          expect(otherWins).toContain(changed(side, n));
        if (own.line !== "keep") expect(otherWins).not.toContain(base[n]);
        else if (rival.line === "keep") expect(otherWins).toContain(base[n]);
      });
      expect(new Set(mineWins).size).toBe(mineWins.length);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 3000 });
});
