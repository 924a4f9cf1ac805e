import { all, child, create, fill, MATH, valueOf, W } from "./xml.ts";

const text = (characters: string) => create("m:r", {}, [create("m:t", {}, [characters])]);
const inside = (element: Element, name: string) => [...(child(element, name)?.children ?? [])];
const argument = (name: string, content: Element[]) => create(`m:${name}`, {}, content);
const above = (base: Element[], top: Element[]) =>
  argument("sSup", [argument("e", base), argument("sup", top)]);
const plain = (element: Element) => argument("box", inside(element, "e"));

/** Each structure that docx-preview drops or fails on, in terms of those that it paints. */
const rewrites: Record<string, (element: Element) => Element> = {
  sSubSup: (element) =>
    above(
      [
        argument("sSub", [
          argument("e", inside(element, "e")),
          argument("sub", inside(element, "sub")),
        ]),
      ],
      inside(element, "sup"),
    ),
  limUpp: (element) => above(inside(element, "e"), inside(element, "lim")),
  acc: (element) =>
    argument("box", [
      ...inside(element, "e"),
      text(valueOf(child(element, "accPr"), "chr") ?? "\u0302"),
    ]),
  borderBox: plain,
  phant: plain,
  d(element) {
    const between = valueOf(child(element, "dPr"), "sepChr") ?? "|";
    const [, ...later] = [...element.children].filter(({ localName }) => localName === "e");
    for (const part of later) part.prepend(text(between));
    return element;
  },
};

const changeLooks = {
  ins: ["u", "148C46"],
  moveTo: ["u", "3C6EE1"],
  del: ["strike", "D72D2D"],
  moveFrom: ["strike", "3C6EE1"],
};

export function simplifyEquation(equation: Element) {
  // A tracked change may stand around a run here, or inside it.
  for (const [name, [line = "", colour = ""]] of Object.entries(changeLooks)) {
    for (const change of all(equation, name, W)) {
      for (const run of [change.closest("r"), ...all(change, "r")]) {
        const looks = [
          create(`w:${line}`, { val: line === "u" ? "single" : "1" }),
          create("w:color", { val: colour }),
        ];
        run?.append(create("w:rPr", {}, looks));
      }
      change.replaceWith(...change.children);
    }
  }
  for (const element of all(equation, "*", MATH).reverse()) {
    const name = element.localName;
    if (/^(d|bar|groupChr)$/.test(name) && !child(element, `${name}Pr`))
      element.prepend(argument(`${name}Pr`, []));
    if (/^(sub|sup|deg)$/.test(name)) fill(element, [argument("box", [...element.children])]);
    if (Object.hasOwn(rewrites, name)) element.replaceWith(rewrites[name]?.(element) ?? element);
  }
  return equation;
}
