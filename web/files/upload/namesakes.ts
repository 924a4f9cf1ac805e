import type { Result } from "../../../client/protocol/index.ts";
import { call } from "../../api/connection.ts";
import { formatSize, formatTime } from "../../language/format.ts";
import { t } from "./strings.ts";

export type Answer = "version" | "both" | "skip";

/** What a person is told of the file that has their file's name. */
export interface Namesake {
  facts: string[];
  /** Reasons to think that a new version would undo somebody's work. */
  doubts: string[];
  /** The version that they were told of, if they may replace it. A later one refuses the check-in. */
  base?: { id: string; version: number };
}

function describe(file: File, document: Result<"documents.get">, userId: string): Namesake {
  const { id, version, savedAt, savedBy, lock, copyVersion } = document;
  const size = formatSize(document.size);
  const theirs = t("theirs", { version, size, name: savedBy.userName, time: formatTime(savedAt) });
  const mine = lock?.userId === userId && lock.kind === "checkout";
  if (!document.may.edit) return { facts: [theirs, t("readOnly")], doubts: [] };
  if (lock && !mine) return { facts: [theirs, t("held", { name: lock.userName })], doubts: [] };
  const doubts = [];
  const copy = document.copies[0]?.version ?? copyVersion;
  if (copy && copy < version) doubts.push(t("behind", { version: copy }));
  if (file.lastModified < Date.parse(savedAt)) doubts.push(t("older"));
  return { facts: mine ? [theirs, t("endsCheckOut")] : [theirs], doubts, base: { id, version } };
}

export async function findNamesake(file: File, folderId: string | null, userId: string) {
  const place = folderId ? { folderId } : { view: "top" as const };
  const { documents } = await call("documents.list", { ...place, name: file.name, limit: 2 });
  const [first, second] = documents;
  if (second) return { facts: [t("several")], doubts: [] };
  return first && describe(file, await call("documents.get", { id: first.id }), userId);
}
