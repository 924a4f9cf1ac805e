import type { Run } from "../../../client/protocol/reading.ts";
import { inFont } from "../symbols.ts";
import { below, child, integer, isOn, valueAt, type Element } from "../xml.ts";

interface Field {
  code: string;
  inResult: boolean;
  /** Whether its value has been given, so that a stored result would repeat it. */
  given: boolean;
  empty: boolean;
}

/** A check box or a drop-down list keeps its value in its settings, not in the text. */
function formValue(settings: Element | undefined) {
  const [box, list] = [child(settings, "w:checkBox"), child(settings, "w:ddList")];
  if (box) return (isOn(child(box, "w:checked")) ?? isOn(child(box, "w:default"))) ? "☒" : "☐";
  if (!list) return undefined;
  const chosen = integer(valueAt(list, "w:result") ?? valueAt(list, "w:default")) ?? 0;
  return [...below(list, "w:listEntry")][chosen]?.attributes.val ?? "";
}

/** The fields of one story. They nest, and run on from one paragraph to the next. */
export class Fields {
  readonly #open: Field[] = [];
  #numbered = 0;

  /** Whether text here is shown, and is not part of a field's code. */
  get showing() {
    return this.#open.every(({ inResult, given }) => inResult && !given);
  }

  get role(): Run["role"] {
    const paging = this.#open.some(({ code }) => /^\s*(PAGE|NUMPAGES|SECTIONPAGES)\b/i.test(code));
    return paging ? "page" : undefined;
  }

  begin(settings?: Element): Run | undefined {
    const text = this.showing ? formValue(settings) : undefined;
    this.#open.push({ code: "", inResult: false, given: text !== undefined, empty: true });
    return text === undefined ? undefined : { text, role: "form" };
  }

  addCode(code: string) {
    const field = this.#open.at(-1);
    if (field && !field.inResult) field.code += code;
  }

  separate() {
    const field = this.#open.at(-1);
    if (field) field.inResult = true;
  }

  noteResult() {
    for (const field of this.#open) field.empty = false;
  }

  end(): Run | undefined {
    const field = this.#open.pop();
    const text = field?.empty && this.showing ? this.#drawnFrom(field.code.trim()) : "";
    return text ? { text } : undefined;
  }

  /** Some fields store no result: Word draws them from their code each time. */
  #drawnFrom(code: string) {
    const [, name = "", rest = ""] = /^(\w+)\s*(.*)$/s.exec(code) ?? [];
    switch (name.toUpperCase()) {
      case "MACROBUTTON":
      case "GOTOBUTTON":
        return rest.replace(/^\S+\s*/, "");
      case "SYMBOL":
        return inFont(String.fromCharCode(parseInt(rest) || 32), /\\f\s*"([^"]*)"/.exec(rest)?.[1]);
      case "AUTONUM":
      case "AUTONUMLGL":
        return `${++this.#numbered}.`;
      case "EQ":
        return rest
          .replace(/\\\*\s*("[^"]*"|\S+)/g, "")
          .replace(/\\f\(([^,()]*),([^,()]*)\)/gi, "$1/$2")
          .replace(/\\[a-z]+\s*-?\d*/gi, "")
          .trim();
      default:
        return "";
    }
  }
}
