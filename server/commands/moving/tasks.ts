// What the parts of an import hand to one another.
import type { Access } from "../../../client/protocol/index.ts";
import { may, type Facts } from "../../access/may.ts";
import type { PersonCaller } from "../../accounts/callers.ts";
import type { Core } from "../../core/core.ts";
import type { StoredDocument } from "../../documents/rows.ts";
import type { Entry } from "./entries.ts";
import type { Imported } from "./record.ts";

export interface Tally {
  /** New ones. */
  folders: number;
  added: number;
  updated: number;
  unchanged: number;
  /** Left out by rule. */
  skipped: number;
  /** Left out, though it should have come in. */
  failed: number;
  bytes: number;
}

export interface Job {
  core: Core;
  owner: PersonCaller;
  /** A digest of the path that is imported. */
  drive: string;
  dryRun: boolean;
  tally: Tally;
  /** Lists something, and counts it if it is left out. */
  tell: (path: string, words: string, outcome?: "skipped" | "failed") => void;
}

/** A folder in Doorplate, or the top. */
export interface Place {
  /** Null at the top. A new folder has none until its write, nor afterwards if that refused it. */
  id?: string | null;
  depth: number;
  /** Nothing was in it before this run. */
  fresh?: boolean;
  /** For what is made directly in it. */
  access?: Access;
}

export interface Found {
  entry: Entry;
  /** For the list. */
  path: string;
  place: Place;
  stamp: string;
  at: number;
}

export type Task = Found &
  (
    | { kind: "folder"; made: Place }
    | { kind: "add" }
    | { kind: "update"; row: Imported }
    /** It is there already, and only its row is behind. */
    | { kind: "note"; row: Imported }
  );

export const isLive = <T extends Facts>(item: T | undefined): item is T =>
  item !== undefined && !item.inBin && !item.buried;

export const GONE = "was deleted in Doorplate, and stays so";

/** Why a changed file must not become the next version of its document, if there is a reason. */
export function whyKept(
  { owner }: Job,
  row: Imported,
  document: StoredDocument | undefined,
  holder: { userName: string } | null | undefined,
) {
  if (!isLive(document)) return GONE;
  const reason =
    (document.version !== row.version && `${document.savedByName} has saved it`) ||
    (holder && `${holder.userName} holds it`) ||
    (document.step !== null && "it has steps") ||
    (!may(owner.principals, document).edit && `${owner.userId} may not edit it`);
  return reason && `has changed, but in Doorplate ${reason}. Both stay as they are`;
}

/** Composing a Mac's name changes nothing that anyone sees. */
export function tellOfName(job: Job, { entry, path }: Found, name: string) {
  if (name === entry.bytes.toString().normalize()) return;
  job.tell(path, `is called ${JSON.stringify(name)} in Doorplate`);
}
