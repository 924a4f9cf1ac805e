import type { Format } from "../../client/protocol/file-formats.ts";
import { plainText } from "../../client/protocol/reading-text.ts";
import type { Reading, UnreadableCause } from "../../client/protocol/reading.ts";
import type { Said } from "../../client/protocol/text-file.ts";

/** The forms in which a reading leaves its worker: flat ones, which are cheap to receive. */
export const answers = {
  json: (reading: Reading): Buffer => Buffer.from(JSON.stringify(reading)),
  text: (reading: Reading): { text: string } | { cause: UnreadableCause } =>
    reading.kind === "unreadable"
      ? { cause: reading.cause }
      : { text: plainText(reading).replaceAll("\0", "") },
};
export type Wanted = keyof typeof answers;
export type Answer<W extends Wanted = Wanted> = ReturnType<(typeof answers)[W]>;

/** A worker is sent a file's bytes in pieces, and then this. */
export interface Question {
  wanted: Wanted;
  format: Format;
  said?: Said;
  memoryBytes: number;
}

export interface Reply {
  answer: Answer;
  residentBytes: number;
}
