import type { Block, Change, Run, TableCell } from "../../../client/protocol/reading.ts";

// A redline is two files in one, in which what only one of them has is marked as a tracked change is.

export interface Row {
  changed: boolean;
  /** If the whole row came or went. */
  change?: Change;
  /** A sheet's row number. */
  label?: string;
  /** Made when it is shown: most of a large sheet never is. */
  cells: () => TableCell[];
}

export interface Grid {
  changed: boolean;
  /** A sheet's column letters. */
  head?: Run[];
  rows: Row[];
}

export type Piece = { changed: boolean; block: Block } | Grid;

export interface Section {
  /** A sheet's name, or the kind of part. The body has neither. */
  name?: { changed: boolean; runs: Run[] };
  part?: "notes" | "margins" | "comments";
  pieces: Piece[];
}

export const marked = (type: Change["type"]): Change => ({ type, author: "" });
export const [DELETED, INSERTED] = [marked("deleted"), marked("inserted")];

/** One text in the place of another, each as a whole. */
export const replaced = (before = "", after = ""): Run[] =>
  (before === after
    ? [{ text: after }]
    : [
        { text: before, change: DELETED },
        { text: after, change: INSERTED },
      ]
  ).filter(({ text }) => text);

/** How many paragraphs, rows and names differ. */
export const countChanges = (sections: Section[]) =>
  sections
    .flatMap(({ name, pieces }) => [
      name,
      ...pieces.flatMap((piece): { changed: boolean }[] =>
        "rows" in piece ? piece.rows : [piece],
      ),
    ])
    .filter((one) => one?.changed).length;
