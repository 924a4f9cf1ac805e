import { below, child, isTrue, valueAt, type Element } from "../xml.ts";

export class Styles {
  readonly #byId = new Map<string | undefined, Element>();
  readonly #chains = new Map<string | undefined, Element[]>();
  readonly #usual: string | undefined;

  constructor(root: Element | undefined) {
    for (const style of below(root, "w:style")) {
      const { styleId, type, default: usual } = style.attributes;
      if (styleId !== undefined) this.#byId.set(styleId, style);
      if (type === "paragraph" && isTrue(usual)) this.#usual = styleId;
    }
  }

  /** A style and those that it is based on, the nearest first. */
  chain(id: string | undefined) {
    let chain = this.#chains.get(id);
    if (chain) return chain;
    this.#chains.set(id, (chain = []));
    let style = this.#byId.get(id);
    while (style && !chain.includes(style)) {
      chain.push(style);
      style = this.#byId.get(valueAt(style, "w:basedOn"));
    }
    return chain;
  }

  ofParagraph(paragraph: Element) {
    return this.chain(valueAt(paragraph, "w:pPr", "w:pStyle") ?? this.#usual);
  }
}

/** From the first of these paragraphs, runs or styles that has it. */
export function inherited(from: Element[], ...path: string[]) {
  for (const one of from) {
    const found = child(one, ...path);
    if (found) return found;
  }
  return undefined;
}
