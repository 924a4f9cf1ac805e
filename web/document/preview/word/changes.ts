import type { Change } from "../../../../client/protocol/reading.ts";
import { attribute } from "./xml.ts";

const changeTypes = new Map<string, Change["type"]>([
  ["ins", "inserted"],
  ["cellIns", "inserted"],
  ["del", "deleted"],
  ["cellDel", "deleted"],
  ["moveTo", "movedTo"],
  ["moveFrom", "movedFrom"],
]);

export const authorOf = (element: Element) => ({
  author: attribute(element, "author") ?? "",
  at: attribute(element, "date"),
});

export function changeOf(element: Element): Change | undefined {
  const type = changeTypes.get(element.localName);
  return type && { type, ...authorOf(element) };
}

/** Of a paragraph's mark, a row or a cell. What was inserted and then deleted counts as deleted. */
export const changeIn = (properties?: Element) =>
  [...(properties?.children ?? [])].map(changeOf).findLast(Boolean);
