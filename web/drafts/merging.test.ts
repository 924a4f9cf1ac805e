import { expect, test } from "vitest";
import { choose, openPlaces, retype, startMerging, textOf, withLabels } from "./merging.ts";

const start = () =>
  startMerging(["a", { mine: ["M"], theirs: ["T", "U"] }, "b", { mine: [], theirs: ["V"] }]);
const letters = (merging) => textOf(merging).replaceAll("\n", "");

test("both sides stand until a choice is made, and a choice can be changed", () => {
  let merging = start();
  expect(letters(merging)).toBe("aMTUbV");
  merging = choose(choose(merging, 0, "mine"), 1, "mine");
  expect([letters(merging), openPlaces(merging)]).toEqual(["aMb", []]);
  expect(letters(choose(choose(merging, 0, "theirs"), 1, "both"))).toBe("aTUbV");
});

test("typing elsewhere moves a conflict, and no choice then touches what was typed", () => {
  const merging = retype(start(), [..."xaYMTUZbV"].join("\n"));
  expect(openPlaces(merging)).toHaveLength(2);
  expect(letters(choose(choose(merging, 0, "mine"), 1, "mine"))).toBe("xaYMZb");
});

test("typing in a conflict settles it", () => {
  const merging = retype(start(), "a\nM!\nT\nU\nb\nV");
  expect(merging.places.map(({ choice }) => choice)).toEqual(["typed", undefined]);
  expect(letters(choose(merging, 1, "mine"))).toBe("aM!TUb");
});

test("a draft labels the sides of each conflict that is still open", () => {
  const labels = { mine: "<", theirs: "|", end: ">" };
  expect(withLabels(start(), labels).replaceAll("\n", "")).toBe("a<M|TU>b<|V>");
  expect(withLabels(choose(start(), 0, "mine"), labels).replaceAll("\n", "")).toBe("aMb<|V>");
});
