import fc from "fast-check";
import { expect, test } from "vitest";
import { PART_LENGTH, partsOf } from "./parts.ts";
import { snippetOf } from "./snippets.ts";

test("no word is lost where two parts meet, and no character is cut in two", () => {
  const filler = fc.constantFrom("字", "𠮷", "ab ", "abcdefgh\n");
  const place = fc.integer({ min: PART_LENGTH - 600, max: PART_LENGTH + 10 });
  fc.assert(
    fc.property(filler, place, fc.integer({ min: 0, max: 500 }), (fill, at, length) => {
      const around = fill.repeat(Math.floor(at / fill.length));
      const word = `<${"合".repeat(length)}>`;
      const parts = [...partsOf(around + word + around)];
      expect(parts.some((part) => part.includes(word))).toBe(true);
      for (const part of parts) expect(part).toMatch(/^\P{Cs}{1,2000}$/u);
      expect(parts.join("").replaceAll(" ", "").length).toBeGreaterThanOrEqual(word.length);
      if (fill === "𠮷") expect(parts.join("")).not.toContain(" ");
    }),
  );
  expect([...partsOf("a\0b\ud800c\r\n\td"), ...partsOf(" \n")]).toEqual(["a b c d"]);
});

test("a snippet shows each word once, in the text's order, and says where it is cut", () => {
  const text = `The rent is due. ${"Nothing here. ".repeat(30)}The deposit is kept. ${"More. ".repeat(40)}`;
  const of = (...words) => snippetOf(words.map((word) => ({ word, text, index: 0 })));
  expect(of("deposit")).toMatch(/^…(Nothing|here).* The deposit is kept\. .*More\.…$/);
  expect(of("deposit", "rent")).toMatch(/^The rent is due\..* … .*The deposit is kept.*…$/);
  expect(of("due", "rent")).not.toContain(" … ");
});
