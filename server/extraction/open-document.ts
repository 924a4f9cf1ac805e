import type { Reading } from "../../client/protocol/reading.ts";
import type { Package } from "./package.ts";
import { unreadable } from "./unreadable.ts";
import { below, child, type Element } from "./xml.ts";

const spaces: Record<string, string> = { "text:s": " ", "text:tab": "\t", "text:line-break": "\n" };
/** Deleted text is kept in the first, and the second would split the word that it follows. */
const UNREAD = new Set(["text:tracked-changes", "text:note-citation"]);
const isParagraph = ({ name }: Element) => name === "text:p" || name === "text:h";
const collapsed = (text: string) => text.replace(/[ \t\r\n]+/g, " ");

/** A note, comment or frame comes after the paragraph that it stands in. */
function linesOf(element: Element): string[] {
  if (UNREAD.has(element.name)) return [];
  if (!isParagraph(element)) return element.children.flatMap(linesOf);
  const after: string[] = [];
  const wordsIn = ({ text, children }: Element): string =>
    collapsed(text) + children.map((one) => wordsOf(one) + collapsed(one.tail)).join("");
  function wordsOf(one: Element) {
    if (one.name.startsWith("text:") && one.name !== "text:note")
      return spaces[one.name] ?? wordsIn(one);
    after.push(...linesOf(one));
    return "";
  }
  return [wordsIn(element), ...after];
}

export function readOpenDocument(pack: Package): Reading {
  const manifest = "META-INF/manifest.xml";
  if (pack.has(manifest) && pack.bytes(manifest).includes("encryption-data"))
    return unreadable("encrypted");
  const content = pack.xml("content.xml");
  const styles = pack.has("styles.xml") ? pack.xml("styles.xml") : undefined;
  // Only a text's headers say something: those of sheets and slides are stock phrases.
  const margins = child(content, "office:body", "office:text") ? styles : undefined;
  const parts = [...below(content, "office:body"), ...below(margins, "office:master-styles")];
  return { kind: "text", text: parts.flatMap(linesOf).filter(Boolean).join("\n") };
}
