import type { Run } from "./reading.ts";
import { inFont } from "./word-symbols.ts";

interface Field {
  code: string;
  inResult: boolean;
  /** Whether its value has been given, so that a stored result would repeat it. */
  given: boolean;
  empty: boolean;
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

  /** `value` is that of a form field which keeps it in its settings. */
  begin(value?: string): Run | undefined {
    const text = this.showing ? value : undefined;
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
