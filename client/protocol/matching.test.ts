import { expect, test } from "vitest";
import { fold, highlightsIn, wordsIn } from "./matching.ts";

const marked = (text, search) =>
  highlightsIn(text, wordsIn(search).map(fold)).map(({ start, end }) => text.slice(start, end));

test("case, width, dashes, radicals and what is invisible make no difference", () => {
  expect(fold("ＨＴ－２０２６ HT‑2026 ht—2026")).toBe("ht-2026 ht-2026 ht-2026");
  expect(fold("⼈⺠ ⻓⻔ ⽤⼾ ⻳")).toBe("人民 长门 用户 龟");
  expect(fold("con\u00adtract 合\u200b同 O’Neil ΟΔΟΣ")).toBe("contract 合同 o'neil οδοσ");
});

test("a highlight covers the text as it was written, whatever folding does to its length", () => {
  expect(marked("ﬁrst… ㈱ ＨＴ－２０２６ and ht-2026", "ht-2026")).toEqual([
    "ＨＴ－２０２６",
    "ht-2026",
  ]);
  expect(marked("Re\u0301sume\u0301 𠮷𠮷田", "“RÉSUMÉ” 𠮷田")).toEqual([
    "Re\u0301sume\u0301",
    "𠮷田",
  ]);
  expect(marked("采购合同书", "采购合 合同")).toEqual(["采购合同"]);
  expect(marked("综合，同意", "合同 \u200b")).toEqual([]);
});
