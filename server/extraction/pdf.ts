import { createRequire } from "node:module";
import path from "node:path";
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";
import { limits } from "../../client/protocol/limits.ts";
import type { Reading } from "../../client/protocol/reading.ts";
import { unreadable, within } from "./unreadable.ts";

const library = path.dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));

const WIDE = String.raw`[\p{sc=Han}\u3001-\u303f\uff01-\uff60]`;
const SPACED_OUT = new RegExp(`(?<=${WIDE}) (?=${WIDE})`, "gu");
const UNSPACED_BREAK = new RegExp(`${WIDE}\n|\n${WIDE}|-\n`, "u");

interface Line {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
}

function linesOf(items: TextItem[]) {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, height, hasEOL } of items) {
    const [left, y] = transform.slice(4) as [number, number];
    if (str.trim()) {
      if (!line) lines.push((line = { text: "", left, right: left, y, size: height }));
      // A gap as wide as this lies between columns.
      if (left - line.right > 1.5 * height) line.text = `${line.text.trimEnd()}\t`;
      line.text += str.replace(SPACED_OUT, "");
      line.right = left + width;
    } else if (line) line.text += str;
    if (hasEOL) line = undefined;
  }
  return lines;
}

/** Joins the lines that only the margin broke, since in Chinese that happens inside words. */
function textOfPage(lines: Line[], pageWidth: number) {
  const margin = lines.reduce((most, { right }) => Math.max(most, right), 0.75 * pageWidth);
  function between(line: Line, next: Line | undefined) {
    if (!next) return "";
    const firstWord = /^[!-~]*/.exec(next.text)?.[0] ?? "";
    const needed = line.size * (1.5 + 0.5 * firstWord.length);
    const drop = line.y - next.y;
    const flowsOn = drop > 0 && drop < 3 * line.size && Math.abs(line.size - next.size) < 1;
    if (!flowsOn || margin - line.right > needed || line.text.includes("\t")) return "\n";
    return UNSPACED_BREAK.test(`${line.text.trimEnd().at(-1)}\n${next.text[0]}`) ? "" : " ";
  }
  return lines.map((line, at) => line.text.trim() + between(line, lines[at + 1])).join("");
}

export async function readPdf(bytes: Buffer): Promise<Reading> {
  // pdf.js wants one on loading, and uses it only to draw. Its own is in an optional package.
  Object.assign(globalThis, { DOMMatrix: Object });
  const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
  const task = pdfjs.getDocument({
    data: new Uint8Array(bytes),
    // Without these, Chinese in a font that the file only names silently vanishes.
    cMapUrl: `${path.join(library, "cmaps")}/`,
    standardFontDataUrl: `${path.join(library, "standard_fonts")}/`,
    isEvalSupported: false,
    verbosity: pdfjs.VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await task.promise;
    const pages = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const text = textOfPage(linesOf(items as TextItem[]), page.view[2] ?? 0);
      const marks = (await page.getAnnotations()) as Mark[];
      pages.push([text, ...marks.flatMap(wordsOfMark)].filter(Boolean).join("\n"));
      within(limits.readCharacters, (length += text.length));
      page.cleanup();
    }
    return pages.some(Boolean) ? { kind: "pdf", pages } : unreadable("scanned");
  } catch (error) {
    if ((error as Error).name === "PasswordException") return unreadable("encrypted");
    throw error;
  } finally {
    await task.destroy();
  }
}

interface Mark {
  subtype: string;
  fieldType?: string;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  /** The field's value when this box, or this button, is the chosen one. */
  exportValue?: string;
  buttonValue?: string | null;
  contentsObj?: { str: string };
}

/** What was filled into a form, typed onto the page or noted on it. */
function wordsOfMark({ subtype, fieldType, fieldValue, contentsObj, ...button }: Mark) {
  if (button.checkBox || button.radioButton) {
    const on = button.exportValue ?? button.buttonValue;
    return fieldValue && fieldValue !== "Off" && fieldValue === on ? "☒" : "☐";
  }
  if (fieldType) return fieldType === "Tx" || fieldType === "Ch" ? (fieldValue ?? []) : [];
  return subtype === "Popup" || subtype === "Link" ? [] : (contentsObj?.str ?? []);
}
