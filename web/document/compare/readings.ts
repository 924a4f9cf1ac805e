import { plainText } from "../../../client/protocol/reading-text.ts";
import type { Block, Reading } from "../../../client/protocol/reading.ts";
import { accepted, type Item, linesIn } from "./accepted.ts";
import { compareSheets } from "./cells.ts";
import { comparePages } from "./pages.ts";
import { Paragraphs } from "./paragraphs.ts";
import type { Section } from "./pieces.ts";

const itemsIn = (parts: { blocks: Block[] }[]) => parts.flatMap(({ blocks }) => accepted(blocks));

function partsOf(reading: Reading): Partial<Record<NonNullable<Section["part"]> | "body", Item[]>> {
  if (reading.kind === "slides") {
    const { slides } = reading;
    return { body: itemsIn(slides), notes: slides.flatMap(({ notes }) => accepted(notes)) };
  }
  if (reading.kind !== "word") return { body: linesIn(plainText(reading)) };
  return {
    body: accepted(reading.body),
    notes: itemsIn(reading.notes),
    margins: itemsIn(reading.margins),
    comments: itemsIn(reading.comments),
  };
}

/** Files of two kinds, as after a .doc was saved as .docx, are compared by their paragraphs. */
export function compareReadings(before: Reading, after: Reading): Section[] {
  if (before.kind === "workbook" && after.kind === "workbook")
    return compareSheets(before.sheets, after.sheets);
  if (before.kind === "pdf" && after.kind === "pdf") return comparePages(before.pages, after.pages);
  const [old, next] = [partsOf(before), partsOf(after)];
  return ([undefined, "notes", "margins", "comments"] as const).map((part) => ({
    part,
    pieces: new Paragraphs().compare(old[part ?? "body"] ?? [], next[part ?? "body"] ?? []),
  }));
}
