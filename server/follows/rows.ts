import { limits } from "../../client/protocol/limits.ts";
import { Table } from "../db/table.ts";
import type { EventRow } from "../journal/events.ts";

/** See the model Follow in prisma/schema.prisma. */
export interface Follow {
  itemId: string;
  personId: string;
  kind: string;
  through: number;
  spellEnds: number;
  told: number;
  noticeAt: number;
  savedId: string | null;
}

export const followRows = new Table<Follow>(
  "Follow",
  {
    itemId: "TEXT",
    personId: "TEXT",
    kind: "TEXT",
    through: "BIGINT",
    spellEnds: "BIGINT",
    told: "BIGINT",
    noticeAt: "BIGINT",
    savedId: "TEXT",
  },
  ["itemId", "personId"],
);

/** A spell has so many notices, and one that says that there is more. An import gets no further. */
export const isOpenTo = (follow: Follow, { revision, at }: EventRow) =>
  revision > follow.through && (at >= follow.spellEnds || follow.told <= limits.noticesPerSpell);

/** A follow after an event that it is open to. A save whose like is still unread is not told again. */
export function afterEvent(follow: Follow, event: EventRow, inboxRead: number, noticeAt: number) {
  const savedId = event.type === "committed" ? event.fileId : null;
  const through = event.revision;
  if (savedId !== null && savedId === follow.savedId && inboxRead < follow.noticeAt) {
    return { next: { ...follow, through }, tells: false };
  }
  const spell =
    event.at < follow.spellEnds
      ? { told: follow.told + 1 }
      : { told: 1, spellEnds: event.at + limits.noticeSpellMs };
  return { next: { ...follow, ...spell, through, savedId, noticeAt }, tells: true };
}
