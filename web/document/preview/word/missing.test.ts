import { expect, test } from "vitest";
import { missingFrom } from "./missing.ts";

const line = (...runs) => ({
  type: "paragraph",
  runs: runs.map((run) => (typeof run === "string" ? { text: run } : run)),
});

test("a lost word, number or label is found", () => {
  expect(missingFrom(["The rent is"], [line("The rent is ", "7,200")])).toEqual([
    "The rent is 7,200",
  ]);
  expect(missingFrom(["4. Disputes"], [{ ...line("Disputes"), label: "12." }])).toEqual([
    "12. Disputes",
  ]);
  expect(missingFrom(["1015 days"], [line("10-15 days")])).toEqual(["10-15 days"]);
});

test("a lost passage is not excused by the same words elsewhere", () => {
  expect(missingFrom(["No returns."], [line("No returns."), line("No returns.")])).toEqual([
    "No returns.",
  ]);
  expect(missingFrom(["50%"], [line("0%"), line("50%")])).toEqual(["0%"]);
  expect(missingFrom(["One", "Two"], [line("OneTwo"), line("neT")])).toEqual(["neT"]);
});

test("spaces, order, page breaks, page numbers and the shape of an equation are layout", () => {
  const blocks = [
    line("10-15\tdays"),
    line("One\nTwo"),
    line("Page ", { text: "3", role: "page" }, " of the lease"),
    line({ text: "(a+b)/2", role: "equation" }),
    line(),
  ];
  expect(
    missingFrom(["a+b2", "Page of the lease", "One", "Two", "10\u201115\u2003days"], blocks),
  ).toEqual([]);
  expect(missingFrom(["a+b"], [blocks[3]])).toEqual(["(a+b)/2"]);
});
