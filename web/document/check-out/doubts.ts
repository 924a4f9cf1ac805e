import type { Document } from "../../../client/protocol/index.ts";
import { formatTime } from "../../language/format.ts";
import { extensionOf } from "../kinds.ts";
import { t } from "./strings.ts";

/** Browsers number a second download "Contract (1).docx", and macOS decomposes umlauts. */
const plain = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/ ?\(\d+\)(?=(\.[^.]*)?$)/, "")
    .replace(/[:*?"<>|]/g, "_");

/** Reasons to think that this is not the file that the person means to check in. */
export function doubtsAbout(file: File, document: Document): string[] {
  const names = { chosen: file.name, name: document.name };
  const doubts = [];
  if (extensionOf(file.name) !== extensionOf(document.name)) doubts.push(t("otherType", names));
  else if (![plain(document.name), document.name.toLowerCase()].includes(plain(file.name))) {
    doubts.push(t("otherName", names));
  }
  if (file.size === 0 && document.size > 0) doubts.push(t("emptyFile"));
  // The server knows which copies there are, but this may be none of them.
  const { savedAt, savedBy, version } = document;
  if (file.lastModified < Date.parse(savedAt)) {
    const times = { changed: formatTime(file.lastModified), saved: formatTime(savedAt) };
    doubts.push(t("olderFile", { ...times, name: savedBy.userName, version }));
  }
  return doubts;
}
