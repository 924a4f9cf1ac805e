import type { Block, Paragraph, WordReading } from "../../../../client/protocol/reading.ts";
import { createMarks } from "./marks.ts";

export const storiesOf = ({ body, notes, margins }: WordReading) =>
  [body, ...[...notes, ...margins].map(({ blocks }) => blocks)].flat();

/** The state of one painting, with what Word works out and the reading already has. */
export function startPainting(reading: WordReading) {
  /** Those with a number or a form, by `part#index`. */
  const paragraphs = new Map<string, Paragraph>();
  /** The words of each chart, diagram and inserted file, by its part. */
  const sources = new Map<string, Block[]>();
  function collect(block: Block) {
    if (block.type === "paragraph") {
      if (block.part) paragraphs.set(`${block.part}#${block.index}`, block);
    } else if (block.type === "table") {
      for (const { cells } of block.rows) for (const { blocks } of cells) blocks.forEach(collect);
    } else if (block.source) sources.set(block.source, block.blocks);
    else block.blocks.forEach(collect);
  }
  storiesOf(reading).forEach(collect);
  return {
    marks: createMarks(),
    paragraphs,
    sources,
    noteLabels: new Map(reading.notes.map(({ type, id, label }) => [type + id, label])),
    /** Those that have no place yet. */
    comments: new Map(reading.comments.map((comment) => [comment.id, comment])),
  };
}
export type Painting = ReturnType<typeof startPainting>;
