import { numeral } from "../numerals.ts";
import { inFont } from "../../../client/protocol/word-symbols.ts";
import { below, child, childrenOf, integer, isOn, valueAt, type Element } from "../xml.ts";
import { inherited, type Styles } from "./styles.ts";

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

interface List {
  levels: (Element | undefined)[];
  starts: number[];
  /** The levels that start anew when this list first comes to them. */
  restarts: Set<number>;
  /** Shared by all lists of one definition: Word counts on from one to the next. */
  counts: (number | undefined)[];
}

const atLevel = (parent: Element | undefined, name: string, level: number) =>
  childrenOf(parent).find((one) => one.name === name && integer(one.attributes.ilvl) === level);

export function formatIn(parent: Element | undefined) {
  const { val, format } = child(parent, "w:numFmt")?.attributes ?? {};
  return format ?? val;
}

/** Counts the numbered paragraphs of a file, which must be given in order. */
export class Numbering {
  readonly #definitions: Map<string | undefined, Element>;
  readonly #instances: Map<string | undefined, Element>;
  readonly #lists = new Map<string, List>();
  readonly #counts = new Map<Element | undefined, List["counts"]>();

  constructor(
    root: Element | undefined,
    private readonly styles: Styles,
  ) {
    const byId = (name: string, key: string) =>
      new Map([...below(root, name)].map((one) => [one.attributes[key], one]));
    this.#definitions = byId("w:abstractNum", "abstractNumId");
    this.#instances = byId("w:num", "numId");
  }

  #definitionOf(id: string | undefined) {
    return this.#definitions.get(valueAt(this.#instances.get(id), "w:abstractNumId"));
  }

  #list(id: string) {
    let list = this.#lists.get(id);
    if (list) return list;
    const own = this.#definitionOf(id);
    const [style] = this.styles.chain(valueAt(own, "w:numStyleLink"));
    const definition = this.#definitionOf(valueAt(style, "w:pPr", "w:numPr", "w:numId")) ?? own;
    const overrides = LEVELS.map((at) => atLevel(this.#instances.get(id), "w:lvlOverride", at));
    const levels = LEVELS.map(
      (at) => child(overrides[at], "w:lvl") ?? atLevel(definition, "w:lvl", at),
    );
    const anew = overrides.map((override) => integer(valueAt(override, "w:startOverride")));
    const counts = this.#counts.get(definition) ?? [];
    this.#counts.set(definition, counts);
    list = {
      levels,
      starts: LEVELS.map((at) => anew[at] ?? integer(valueAt(levels[at], "w:start")) ?? 0),
      restarts: new Set(LEVELS.filter((at) => anew[at] !== undefined)),
      counts,
    };
    this.#lists.set(id, list);
    return list;
  }

  /** `from` is the paragraph and then its styles. One that is deleted takes no number from the next. */
  next(from: Element[], deleted: boolean): { label: string; level: number } | undefined {
    const setting = (name: string) => inherited(from, "w:pPr", "w:numPr", name)?.attributes.val;
    const id = setting("w:numId");
    if (!id || id === "0") return undefined;
    const shared = this.#list(id);
    const list = deleted
      ? { ...shared, counts: [...shared.counts], restarts: new Set(shared.restarts) }
      : shared;
    const ofStyle = from
      .map(({ attributes: { styleId } }) =>
        list.levels.findIndex((one) => styleId && valueAt(one, "w:pStyle") === styleId),
      )
      .find((level) => level >= 0);
    const own = integer(valueAt(from[0], "w:pPr", "w:numPr", "w:ilvl"));
    const level = own ?? ofStyle ?? integer(setting("w:ilvl")) ?? 0;
    if (!list.levels[level]) return undefined;
    advance(list, level);
    const label = labelOf(list, level).trim();
    return label ? { label, level } : undefined;
  }
}

function advance({ levels, starts, restarts, counts }: List, level: number) {
  for (const [at, start] of starts.entries()) {
    const count = counts[at];
    if (at < level) counts[at] = count ?? start;
    else if (at === level)
      counts[at] = restarts.delete(at) || count === undefined ? start : count + 1;
    else if (level < (integer(valueAt(levels[at], "w:lvlRestart")) ?? at)) counts[at] = undefined;
  }
}

function labelOf({ levels, counts }: List, level: number) {
  const own = levels[level];
  const pattern = valueAt(own, "w:lvlText") ?? "";
  if (formatIn(own) === "bullet") {
    const font = child(own, "w:rPr", "w:rFonts")?.attributes.ascii;
    return inFont(pattern, font, "•").replace(/[\ue000-\uf8ff]/g, "•");
  }
  const inDigits = isOn(child(own, "w:isLgl"));
  return pattern.replace(/%([1-9])/g, (_, digit: string) => {
    const at = Number(digit) - 1;
    const [count, format] = [counts[at], formatIn(levels[at])];
    if (count === undefined) return "";
    return numeral(count, inDigits && format !== "decimalZero" ? "decimal" : format);
  });
}
