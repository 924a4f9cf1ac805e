import fc from "fast-check";

const AWKWARD = [
  ...["", " ", "0", "1", "-1", "1.5", "1e99", "2147483648", "9007199254740991", "9".repeat(30)],
  ...["true", "null", "NaN", "[]", "{}", "__proto__", "constructor", "..", "../..", "\\", "%", "_"],
  ...["'", '"', "\0", "\n", "\ud800", "\uffff", "合同.docx", "😀", "@documents", "@accounts"],
  ...["0000-01-01T00:00:00Z", "9999-12-31T23:59:59+14:00", "x".repeat(199), "x".repeat(3000)],
];

/** Mostly words that mean something to the site, since others are turned away at the door. */
export const textAmong = (words) =>
  fc.oneof(
    { weight: 3, arbitrary: fc.constantFrom(...words) },
    { weight: 2, arbitrary: fc.constantFrom(...AWKWARD) },
    fc.string({ unit: "binary" }),
  );

const number = fc.oneof(fc.nat(3), fc.constantFrom(1000, 2 ** 31, 2 ** 52, 2 ** 53 - 1));

/** Mostly what a zod schema accepts, or next to nothing would get past it. */
export function fitting(schema, text) {
  const { type, shape, innerType, element, options, entries } = schema.def;
  if (shape) {
    const fields = Object.entries(shape).map(([name, field]) => [name, fitting(field, text)]);
    return fc.record(Object.fromEntries(fields));
  }
  if (innerType) return fc.option(fitting(innerType, text), { nil: undefined, freq: 2 });
  if (element) return fc.array(fitting(element, text), { maxLength: 3 });
  if (options) return fc.oneof(...options.map((option) => fitting(option, text)));
  if (entries) return fc.constantFrom(...Object.values(entries));
  if (type === "literal") return fc.constant(schema.value);
  return fc
    .array({ number, boolean: fc.boolean() }[type] ?? text, { minLength: 3, maxLength: 3 })
    .map((values) => values.find((value) => schema.safeParse(value).success) ?? values[0]);
}

export const json = fc.oneof(
  { weight: 9, arbitrary: fc.json({ maxDepth: 3, stringUnit: "binary" }) },
  fc.constantFrom("[".repeat(50_000) + "]".repeat(50_000), '{"__proto__":{"length":1e9}}'),
);

/** What HTTP's own grammar allows in a header. */
export const headerValue = (...likely) =>
  textAmong(likely).map((text) => text.replace(/[^ -~\x80-\xff]/g, "?"));

/** A part of an address, escaped well or badly. */
export const urlPart = (text) =>
  fc.oneof(
    { weight: 9, arbitrary: text.map((part) => encodeURIComponent(part.toWellFormed())) },
    fc.constantFrom("%", "%E0%A4%A", "%00", "%2F..%2F", "%ED%A0%80", "..", "a/b", ";", "*"),
  );

/** A text with a piece cut out of it and another put in. */
export const damaged = (whole, piece) =>
  fc.tuple(whole, fc.nat(), fc.nat(5), piece).map(([text, where, cut, put]) => {
    const at = where % (text.length + 1);
    return text.slice(0, at) + put + text.slice(at + cut);
  });
