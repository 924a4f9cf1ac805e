// DrawingML, which slides are made of, and in which Word holds its charts and diagrams.
import { paragraphsOf } from "../../client/protocol/reading-text.ts";
import type { Block, Gap, Paragraph, Run, Table } from "../../client/protocol/reading.ts";
import { linear } from "./equations.ts";
import { numeral } from "./numerals.ts";
import type { Package } from "./package.ts";
import { shownAs } from "./sheets/number-formats.ts";
import { inFont } from "../../client/protocol/word-symbols.ts";
import { unlessDamaged } from "./unreadable.ts";
import { below, child, childrenOf, integer, isTrue, textBelow, type Element } from "./xml.ts";

export const plainParagraph = (text: string): Paragraph => ({
  type: "paragraph",
  runs: text ? [{ text }] : [],
});

const counted: Record<string, string> = {
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
  circleNum: "decimalEnclosedCircle",
  ea1: "chineseCounting",
};

/** By a name such as "alphaLcParenR". */
function labelOf(type: string, number: number) {
  const format = Object.entries(counted).find(([start]) => type.startsWith(start))?.[1];
  const text = numeral(number, format);
  if (type.endsWith("ParenBoth")) return `(${text})`;
  return text + (type.endsWith("ParenR") ? ")" : type.endsWith("Period") ? "." : "");
}

function runOf(element: Element): Run {
  if (element.name === "a:br") return { text: "\n" };
  if (element.name === "m:oMath") return { text: linear(element), role: "equation" };
  const text = textBelow(element, "a:t");
  return element.attributes.type === "slidenum" ? { text, role: "page" } : { text };
}

/** The paragraphs below it that say something. */
export function drawnText(body: Element | undefined): Paragraph[] {
  const counts: number[] = [];
  return [...below(body, "a:p")].flatMap((element) => {
    const runs = [...below(element, "a:r", "a:fld", "a:br", "m:oMath")].map(runOf);
    if (!runs.some(({ text }) => text.trim())) return [];
    const style = child(element, "a:pPr");
    const level = Math.min(Math.max(integer(style?.attributes.lvl) ?? 0, 0), 8);
    const numbered = child(style, "a:buAutoNum")?.attributes;
    const bullet = child(style, "a:buChar")?.attributes.char;
    const count = counts[level] ?? 0;
    counts.length = level;
    if (numbered) counts[level] = count + 1;
    const label = numbered
      ? labelOf(numbered.type ?? "", (integer(numbered.startAt) ?? 1) + count)
      : bullet && inFont(bullet, child(style, "a:buFont")?.attributes.typeface, "•");
    return { type: "paragraph", runs, label, level: label || level ? level : undefined };
  });
}

const drawnTable = (table: Element): Table => ({
  type: "table",
  rows: [...below(table, "a:tr")].map((row) => ({
    cells: [...below(row, "a:tc")]
      .filter(({ attributes }) => !isTrue(attributes.hMerge) && !isTrue(attributes.vMerge))
      .map((cell) => ({
        blocks: drawnText(cell),
        columns: integer(cell.attributes.gridSpan),
        rows: integer(cell.attributes.rowSpan),
      })),
  })),
});

/** The values that a chart keeps of a range of cells, in their places. */
function pointsOf(range: Element | undefined) {
  const [cache] = below(range, "c:lvl", "c:strCache", "c:numCache", "c:strLit", "c:numLit");
  const format = child(cache, "c:formatCode")?.text;
  return new Map(
    [...below(cache, "c:pt")].map((point) => {
      const text = textBelow(point, "c:v");
      return [point.attributes.idx, format && text ? shownAs(format, Number(text)) : text];
    }),
  );
}

/** Its titles, and its figures as a table with a column for each series. */
function chartText(chart: Element): Block[] {
  const titles = [...below(chart, "c:title")].flatMap(drawnText);
  const series = [...below(chart, "c:ser")];
  const names = series.map((one) => textBelow(child(one, "c:tx"), "c:v"));
  const columns = [
    pointsOf(child(series[0], "c:cat") ?? child(series[0], "c:xVal")),
    ...series.map((one) => pointsOf(child(one, "c:val") ?? child(one, "c:yVal"))),
  ];
  const places = new Set(columns.flatMap((points) => [...points.keys()]));
  const rows = [
    ["", ...names],
    ...[...places].map((at) => columns.map((all) => all.get(at) ?? "")),
  ];
  const cellsOf = (texts: string[]) => texts.map((text) => ({ blocks: [plainParagraph(text)] }));
  const table: Table = { type: "table", rows: rows.map((texts) => ({ cells: cellsOf(texts) })) };
  return series.length > 0 ? [...titles, table] : titles;
}

/** What a frame holds: a table, a chart, a diagram, or something that only its program can show. */
export function graphic(
  pack: Package,
  part: string,
  data: Element,
): { gap?: Gap; blocks: Block[]; source?: string } {
  const inPart = (id: string | undefined, read: (root: Element) => Block[]) => {
    const source = pack.target(part, id) ?? "";
    return { source, blocks: unlessDamaged(() => read(pack.xml(source))) };
  };
  const [inside] = childrenOf(data);
  switch (inside?.name) {
    case "a:tbl":
      return { blocks: [drawnTable(inside)] };
    case "c:chart":
      return { gap: "chart", ...inPart(inside.attributes["r:id"], chartText) };
    case "dgm:relIds":
      return { gap: "object", ...inPart(inside.attributes["r:dm"], drawnText) };
    default:
      return { gap: inside?.name.endsWith(":chart") ? "chart" : "object", blocks: [] };
  }
}

export const saysSomething = (blocks: Block[]) =>
  [...paragraphsOf(blocks)].some(({ runs, label }) => label || runs.length > 0);
