import type { Change } from "../../../client/protocol/reading.ts";
import { formatFacts, formatTime } from "../../language/format.ts";
import { t } from "./strings.ts";

/** A reading leaves out changes of formatting, which alter no word. */
export type ShownChange = Omit<Change, "type"> & { type: Change["type"] | "formatted" };

const elements = {
  inserted: "ins",
  movedTo: "ins",
  deleted: "del",
  movedFrom: "del",
  formatted: "u",
} as const;

export const byline = ({ author, at = "" }: { author: string; at?: string }) =>
  formatFacts(author || t("noAuthor"), Date.parse(at) ? formatTime(Date.parse(at)) : undefined);

/** How a tracked change is shown. Its `tag` follows it in the text: a phone has no tooltips. */
export function looksOf(change: ShownChange) {
  const { type, author } = change;
  return {
    element: elements[type],
    className: `change ${type}`,
    title: formatFacts(t(type), author && byline(change)),
    tag: type === "inserted" || type === "deleted" ? author : formatFacts(t(type), author),
  };
}
