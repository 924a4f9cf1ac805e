import { extensionOf, formatOf } from "../../client/protocol/file-formats.ts";
import { limits } from "../../client/protocol/limits.ts";

const MIB = 1024 * 1024;

const imageTypes: Record<string, string | undefined> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  bmp: "image/bmp",
  svg: "image/svg+xml",
};

/** What the page can show, and up to what size. A draft of the largest text fits localStorage. */
export const showLimits = {
  text: 2 * MIB,
  image: 30 * MIB,
  docx: 50 * MIB,
  pdf: 100 * MIB,
  xlsx: limits.readBytes,
  pptx: limits.readBytes,
};
export type Kind = keyof typeof showLimits;

export interface Sized {
  name: string;
  size: number;
}

export { extensionOf };

export const imageTypeOf = (name: string) => imageTypes[extensionOf(name)];

export function isComparable({ name, size }: Sized) {
  const format = formatOf(name);
  return format !== undefined && size <= (format === "text" ? showLimits.text : limits.readBytes);
}

export const isMarkdown = (name: string) => ["md", "markdown"].includes(extensionOf(name));

export const isTable = (name: string) => ["csv", "tsv"].includes(extensionOf(name));

export function kindOf(name: string): Kind | undefined {
  const extension = extensionOf(name);
  if (extension === "docx" || extension === "pdf") return extension;
  if (["xlsx", "xlsm"].includes(extension)) return "xlsx";
  if (["pptx", "pptm", "ppsx"].includes(extension)) return "pptx";
  if (Object.hasOwn(imageTypes, extension)) return "image";
  return formatOf(name) === "text" ? "text" : undefined;
}

/** A text that the page edits and merges. */
export const isEditable = ({ name, size }: Sized) =>
  kindOf(name) === "text" && size <= showLimits.text;

/** Each autosave writes and sends the whole file. */
export const wordEditLimit = 10 * MIB;

/** A Word file that the page edits, unless something in it forbids. */
export const mayBeEditableWord = ({ name, size }: Sized, policy: { editWordInPage: boolean }) =>
  policy.editWordInPage && kindOf(name) === "docx" && size > 0 && size <= wordEditLimit;
