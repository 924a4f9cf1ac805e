import { child, childrenOf, valueAt, type Element } from "./xml.ts";

const grouped = (text: string) => (/^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`);

/** An equation on one line, as it would be typed: (a+b)/2, x^2. */
export function linear(element: Element | undefined): string {
  if (!element) return "";
  const { name } = element;
  const of = (part: string) => linear(child(element, `m:${part}`));
  const all = (part: string) => childrenOf(element).filter((one) => one.name === `m:${part}`);
  const setting = (key: string) => valueAt(element, `${name}Pr`, `m:${key}`);
  const marked = (mark: string, part: string) => grouped(of(part)).replace(/^(?=.)/, mark);
  const scripts = () => marked("_", "sub") + marked("^", "sup");
  switch (name) {
    case "m:t":
    case "w:t":
      return element.text;
    case "w:del":
    case "w:moveFrom":
      return "";
    case "m:f":
      return `${grouped(of("num"))}/${grouped(of("den"))}`;
    case "m:sSub":
    case "m:sSup":
    case "m:sSubSup":
      return of("e") + scripts();
    case "m:sPre":
      return scripts() + of("e");
    case "m:limLow":
    case "m:limUpp":
      return of("e") + marked(name === "m:limLow" ? "_" : "^", "lim");
    case "m:rad": {
      const degree = of("deg");
      return `√${degree ? `(${degree}&${of("e")})` : grouped(of("e"))}`;
    }
    case "m:nary":
      return `${setting("chr") ?? "∫"}${scripts()} ${of("e")}`;
    case "m:func":
      return `${of("fName")} ${of("e")}`;
    case "m:acc":
      return of("e") + (setting("chr") ?? "\u0302");
    case "m:d": {
      const inside = all("e")
        .map(linear)
        .join(setting("sepChr") ?? "|");
      return `${setting("begChr") ?? "("}${inside}${setting("endChr") ?? ")"}`;
    }
    case "m:m":
      return all("mr").map(linear).join("; ");
    case "m:mr":
      return all("e").map(linear).join(", ");
    case "m:eqArr":
      return all("e").map(linear).join("; ");
    default:
      return childrenOf(element).map(linear).join("");
  }
}
