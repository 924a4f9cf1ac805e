import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../../client/protocol/text-file.ts";
import { encodeText } from "./encode-text.ts";

const hex = (digits) => new Uint8Array(Buffer.from(digits.replaceAll(" ", ""), "hex"));
const utf8 = (text) => new TextEncoder().encode(text);

function edit(bytes, change, picked?, manner?) {
  const file = decodeText(bytes, { picked });
  return encodeText(change(file.text), file, manner);
}
const editUtf8 = (text, change) => Buffer.from(edit(utf8(text), change).bytes).toString();

describe("reading", () => {
  test.each([
    ["GB18030", "bacf cdac 0d0a 9532 8236", "合同\n𠀀"],
    ["Big5", "a658 acf9 0a b35c", "合約\n許"],
    ["Windows-1252", "dc 62 65 72 20 80", "Über €"],
    ["UTF-16LE", "4800 6900 0a00", "Hi\n"],
    ["UTF-16BE", "0048 0069 000a", "Hi\n"],
    ["UTF-8", "4869 00 0a", "Hi\0\n"],
  ])("%s is read only once it is picked", (encoding, digits, text) => {
    expect(decodeText(hex(digits))).toBeUndefined();
    expect(decodeText(hex(digits), { picked: encoding })).toMatchObject({ text, encoding });
  });

  test.each([
    ["UTF-8", "efbbbf e59088"],
    ["UTF-16LE", "fffe 0854"],
    ["UTF-16BE", "feff 5408"],
    ["GB18030", "84319533 bacf"],
  ])("the mark of %s outweighs an earlier pick", (encoding, digits) => {
    expect(decodeText(hex(digits), { picked: "Big5" })).toMatchObject({
      text: "合",
      encoding,
      bom: true,
    });
  });

  test("bytes that do not fit the picked encoding give no text", () => {
    expect(decodeText(hex("bacf cd"), { picked: "GB18030" })).toBeUndefined();
    expect(decodeText(hex("efbbbf ff"))).toBeUndefined();
  });

  const zhengWei = hex("31 2c d6a3 cea1");

  test("a pick outweighs bytes that happen to be UTF-8", () => {
    expect(decodeText(zhengWei, { office: "GB18030" }).encoding).toBe("UTF-8");
    expect(decodeText(zhengWei, { picked: "GB18030" }).text).toBe("1,郑巍");
  });

  test("what is not UTF-8 is read in the office's encoding, unless that cannot be", () => {
    expect(decodeText(hex("bacf cdac"), { office: "GB18030" }).text).toBe("合同");
    expect(decodeText(hex("a658 acf9"), { office: "GB18030", earlier: "Big5" }).text).toBe("合約");
    expect(decodeText(hex("dc 0d0a"), { office: "GB18030" })).toBeUndefined();
    expect(decodeText(hex("4800 6900"), { office: "GB18030" })).toBeUndefined();
  });

  test("a later version that reads both as before and as UTF-8 is asked about", () => {
    expect(decodeText(zhengWei, { earlier: "GB18030" })).toBeUndefined();
    expect(decodeText(utf8("合同"), { earlier: "GB18030" })).toBeUndefined();
    expect(decodeText(utf8("合"), { earlier: "GB18030" }).text).toBe("合");
    expect(decodeText(utf8("plain"), { earlier: "GB18030" }).encoding).toBe("GB18030");
  });
});

describe("saving", () => {
  test.each([
    ["€ as Windows has it", "GB18030", "80 35", "€50€", "80 35 30 80"],
    ["€ as the standard has it", "GB18030", "a2e3 35", "€50€", "a2e3 35 30 a2e3"],
    ["each line's own €", "GB18030", "80 0a a2e3", "€1\n€2", "80 31 0a a2e3 32"],
    ["a first € in GBK", "GB18030", "bacf", "合€", "bacf 80"],
    ["a first € beside a four-byte character", "GB18030", "95328236", "𠀀€", "95328236 a2e3"],
    ["a second code", "Big5", "a2cc", "十1", "a2cc 31"],
  ])("an edited line keeps %s", (_, encoding, before, text, after) => {
    expect(edit(hex(before), () => text, encoding)).toEqual({ bytes: hex(after), encoding });
  });

  test("a character beyond GBK is written as GB18030 only when asked, or beside another", () => {
    const add = (text) => `${text}😀`;
    expect(edit(hex("bacf 80"), add, "GB18030").misfit).toEqual({ character: "😀", within: "GBK" });
    expect(edit(hex("bacf 80"), add, "GB18030", { convertTo: "GB18030" }).bytes).toEqual(
      hex("bacf 80 9439fc36"),
    );
    expect(edit(hex("95328236"), add, "GB18030").bytes).toEqual(hex("95328236 9439fc36"));
  });

  test("the first Chinese in a plain table is asked about, and in other text is not", () => {
    const typeIn = (before, manner) => edit(utf8(before), (text) => `${text}合`, undefined, manner);
    const marked = utf8("\uFEFFa,\r\n合");
    expect(typeIn("a,\r\n", { table: true })).toMatchObject({
      misfit: { within: "ASCII" },
      bytes: marked,
    });
    expect(typeIn("a,\r\n", { table: true, convertTo: "UTF-8" })).toEqual({
      bytes: marked,
      encoding: "UTF-8",
    });
    expect(typeIn("a,\r\n", { table: true, convertTo: "GB18030" }).bytes).toEqual(
      hex("612c 0d0a bacf"),
    );
    expect(typeIn("名,", { table: true })).toEqual({ bytes: utf8("名,合"), encoding: "UTF-8" });
    expect(typeIn("#!/bin/sh\n", {})).toEqual({ bytes: utf8("#!/bin/sh\n合"), encoding: "UTF-8" });
  });

  test.each([
    ["a\r\nb\r\n", "a\r\nnew\r\nb\r\n"],
    ["\uFEFFa\nb", "\uFEFFa\nnew\nb"],
    ["a\rb\r", "a\rnew\rb\r"],
    ["a\r\nb\nc\r\n", "a\r\nnew\r\nb\nc\r\n"],
  ])("a new line in %j ends as most lines do", (before, after) => {
    expect(editUtf8(before, (text) => text.replace("b", "new\nb"))).toBe(after);
  });

  test("an edited line keeps its own end, and equal lines keep theirs", () => {
    const change = (text) => `top\n${text.replace("b", "B")}end`;
    expect(editUtf8("\r\n\n\r\nb\n\r\n\n\r\n", change)).toBe("top\r\n\r\n\n\r\nB\n\r\n\n\r\nend");
  });

  test("an untouched line keeps a spelling that the encoder would not choose", () => {
    // 8862 is a Hong Kong character that is only ever read, and a2cc is a second code for 十.
    const { bytes } = edit(hex("8862 a2cc 0d0a 41"), (text) => `${text}十`, "Big5");
    expect(bytes).toEqual(hex("8862 a2cc 0d0a 41 a451"));
  });

  test("a character that the encoding lacks is named, and kept in marked UTF-8", () => {
    expect(edit(hex("dc 0d0a"), (text) => `${text}合😀`, "Windows-1252")).toEqual({
      misfit: { character: "合", within: "Windows-1252" },
      encoding: "UTF-8",
      bytes: utf8("\uFEFFÜ\r\n合😀"),
    });
  });

  const pieces = (...from) => fc.array(fc.constantFrom(...from), { size: "medium" });
  const files = fc.oneof(
    pieces("61", "0d", "0a", "80", "bacf", "a2e3", "95328236").map((all) => [all, "GB18030"]),
    pieces("61", "0d", "0a", "a2cc", "a451", "8862").map((all) => [all, "Big5"]),
    pieces("6100", "0d00", "0a00", "0d0a").map((all) => [["fffe", ...all], undefined]),
    pieces("61", "62", "0d", "0a", "efbbbf", "e59088").map((all) => [all, undefined]),
  );

  test("any file comes back byte for byte when nothing is changed", () => {
    const unchanged = ([digits, picked]) => {
      const bytes = hex(digits.join(""));
      expect(edit(bytes, (text) => text, picked).bytes).toEqual(bytes);
    };
    fc.assert(fc.property(files, unchanged), { seed: 4, numRuns: 2000 });
  });

  test("whatever is typed reads back the same", () => {
    const typing = pieces("a", "\n", "合", "😀", "€").map((all) => all.slice(0, 6).join(""));
    const readsBack = ([digits, picked], at, cut, typed) => {
      const file = decodeText(hex(digits.join("")), { picked });
      const characters = [...file.text.replaceAll("\uFEFF", "")];
      characters.splice(at, cut, typed);
      const text = characters.join("");
      expect(decodeText(encodeText(text, file).bytes, { picked }).text).toBe(text);
    };
    const property = fc.property(files, fc.nat(30), fc.nat(5), typing, readsBack);
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });
});
