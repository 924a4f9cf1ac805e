import { z } from "zod";

/** Those in which the page reads and writes text. The server only remembers the name. */
export const textEncoding = z.enum([
  "UTF-8",
  "GB18030",
  "Big5",
  "UTF-16LE",
  "UTF-16BE",
  "Windows-1252",
]);
export type TextEncoding = z.infer<typeof textEncoding>;
