import fc from "fast-check";
import { expect, test } from "vitest";
import { documentName } from "../../client/protocol/documents.ts";
import { newAddress } from "./link-address.ts";

const SITE = "https://documents.head-office.example.com/tools/doorplate/";

test.each([
  ["合同（终稿）v2.docx", "合同（终稿）v2.docx"],
  ["Übergabe 100%.xlsx".normalize("NFD"), "Übergabe 100_.xlsx"],
  ["[Q3] a#b?.xlsx", "_Q3_ a_b_.xlsx"],
  [`${"预算".repeat(120)}.xlsx`, "预算预算预算预算预算预.xlsx"],
  ["..", "_"],
])("%s is %s in its address", (name, expected) => {
  expect(newAddress(SITE, name).name).toBe(expected);
});

test("any name gives an address that Excel takes, and that leads back to the name", () => {
  const names = fc
    .string({ unit: "grapheme", maxLength: 100, size: "max" })
    .map((stem) => `${stem}x.xlsx`)
    .filter((name) => documentName.safeParse(name).success);
  fc.assert(
    fc.property(names, (given) => {
      const { url, name } = newAddress(SITE, given);
      expect(`ms-excel:ofe|u|${url}`.length).toBeLessThanOrEqual(216);
      expect(decodeURIComponent(new URL(url).pathname.split("/").at(-1)).normalize()).toBe(name);
      expect(name).toMatch(/.\.xlsx$/su);
    }),
  );
});
