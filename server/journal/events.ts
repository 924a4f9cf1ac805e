import type { Event, EventDetail, EventType, Someone } from "../../client/protocol/index.ts";
import { Table } from "../db/table.ts";
import { iso } from "../time.ts";

// Every other space is an app's name, which cannot start with "@".
export const DOCUMENTS = "@documents";
/** Not a space of files: it holds the events of people, keys and apps. */
export const ACCOUNTS = "@accounts";

/**
 * Not history: it carries a push to one person's tabs, on every node. `fileId` is that person, and
 * `type` the push. No reader of the log is shown it.
 */
export const NUDGES = "@nudges";
export type Nudge = "inbox.changed" | "drafts.changed";

/** Not history either: one person's copy of a document's event, which only their inbox shows. */
export const NOTICES = "@notices";

export const isOfDocuments = (space: string) => space === DOCUMENTS || space === NOTICES;

export const appOf = (space: string) => (space.startsWith("@") ? undefined : space);

export interface FileKey {
  space: string;
  fileId: string;
}

/** A file's key in a Map. Neither part can hold a NUL. */
export const idOfFile = ({ space, fileId }: FileKey) => `${space}\0${fileId}`;

export interface EventRow extends FileKey, Someone {
  revision: number;
  at: number;
  type: EventType | Nudge;
  fence: number | null;
  version: number | null;
  reason: string | null;
  actorId: string | null;
  actorName: string | null;
  token: string | null;
  notify: string | null;
  detail: string | null;
}

export const eventRows = new Table<EventRow>(
  "Event",
  {
    revision: "BIGINT",
    at: "BIGINT",
    space: "TEXT",
    fileId: "TEXT",
    type: "TEXT",
    userId: "TEXT",
    userName: "TEXT",
    fence: "BIGINT",
    version: "BIGINT",
    reason: "TEXT",
    actorId: "TEXT",
    actorName: "TEXT",
    token: "TEXT",
    notify: "TEXT",
    detail: "TEXT",
  },
  ["revision"],
);

/** What an event may say beyond its file, type and person. */
export interface Particulars {
  fence?: number;
  version?: number;
  reason?: string | null;
  actor?: Someone;
  token?: string | null;
  /** Whose inbox it goes to. Only people with an account have one. */
  notify?: string;
  detail?: EventDetail;
}

/** Whoever loses their place in a line by another's doing is told, as a holder is. */
const putOutOfLine = (type: EventRow["type"], userId: string, { actor }: Particulars) =>
  type === "left" && actor && actor.userId !== userId ? userId : null;

export function eventRow(
  { revision, now }: { revision: number; now: number },
  { space, fileId }: FileKey,
  type: EventRow["type"],
  { userId, userName }: Someone,
  more: Particulars = {},
): EventRow {
  return {
    revision,
    at: now,
    space,
    fileId,
    type,
    userId,
    userName,
    fence: more.fence ?? null,
    version: more.version ?? null,
    reason: more.reason || null,
    actorId: more.actor?.userId ?? null,
    actorName: more.actor?.userName ?? null,
    token: more.token ?? null,
    notify: isOfDocuments(space) ? (more.notify ?? putOutOfLine(type, userId, more)) : null,
    detail: more.detail ? JSON.stringify(more.detail) : null,
  };
}

export const detailOf = (row: EventRow) => JSON.parse(row.detail ?? "{}") as EventDetail;

export function showEvent(row: EventRow): Event {
  const { actorId, actorName } = row;
  return {
    revision: row.revision,
    at: iso(row.at),
    fileId: row.fileId,
    app: appOf(row.space),
    type: row.type,
    userId: row.userId,
    userName: row.userName,
    fence: row.fence ?? undefined,
    version: row.version ?? undefined,
    reason: row.reason ?? undefined,
    actor:
      actorId !== null && actorName !== null ? { userId: actorId, userName: actorName } : undefined,
    ...detailOf(row),
  };
}
