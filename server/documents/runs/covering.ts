// Cover for leave gives a stand-in principals while its row is `active`, which these writes decide.
import type { Input, Result, Someone } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { doorplateItself } from "../../../client/protocol/operator.ts";
import { stockReasons } from "../../../client/protocol/stock-reasons.ts";
import { changesOf, logAccount } from "../../accounts/account-log.ts";
import { loadPerson, requireEnabled, someoneOf } from "../../accounts/people.ts";
import type { Db, Prisma } from "../../db/database.ts";
import type { Journal } from "../../journal/journal.ts";
import type { Write } from "../../journal/write.ts";
import type { Locks } from "../../locks/locks.ts";
import { invalid, refuse, tooLarge } from "../../refusal.ts";
import { iso } from "../../time.ts";
import { enforceRightsOf } from "../lost-rights.ts";

const SLICE = 20;

interface Cover {
  standInId: string;
  startsAt: number | bigint;
  endsAt: number | bigint;
}

const periodOf = (cover: Cover) => ({ from: iso(cover.startsAt), to: iso(cover.endsAt) });

export async function showCovers(db: Db, userId: string): Promise<Result<"cover.get">> {
  const rows = await db.cover.findMany({
    where: { OR: [{ personId: userId }, { standInId: userId }] },
    include: { person: true, standIn: true },
  });
  const own = rows.find((row) => row.personId === userId);
  return {
    cover: own ? { standIn: someoneOf(own.standIn), ...periodOf(own) } : null,
    covering: rows
      .filter((row) => row !== own)
      .sort((a, b) => Number(a.startsAt - b.startsAt))
      .map((row) => ({ ...someoneOf(row.person), ...periodOf(row) })),
  };
}

async function storeCover(
  write: Write,
  locks: Locks,
  actor: Someone,
  personId: string,
  after: Cover | undefined,
) {
  const { db, now } = write;
  const person = someoneOf(await loadPerson(db, personId));
  const before = (await db.cover.findUnique({ where: { personId } })) ?? undefined;
  await db.cover.deleteMany({ where: { personId } });
  if (after) await db.cover.create({ data: { ...after, personId, active: after.startsAt <= now } });

  const logged = (cover?: Cover) => cover && { standIn: cover.standInId, ...periodOf(cover) };
  const detail = { changes: changesOf(logged(before), logged(after)) };
  // By the stand-in's name, since it is their principals that every node must read again.
  for (const standInId of new Set([before, after].flatMap((cover) => cover?.standInId ?? []))) {
    logAccount(write, standInId, "cover_changed", person, { actor, detail });
    write.nudge(standInId, "inbox.changed");
  }
  write.nudge(personId, "inbox.changed");
  const reason = stockReasons.stepMoved;
  await enforceRightsOf(write, locks, before ? [before.standInId] : [], { actor, reason });
}

export async function setCover(
  write: Write,
  locks: Locks,
  actor: Someone,
  personId: string,
  asked: Input<"cover.set">["cover"],
) {
  if (!asked) return storeCover(write, locks, actor, personId, undefined);
  const { db, now } = write;
  const { standIn: standInId } = asked;
  const startsAt = asked.from ? Date.parse(asked.from) : now;
  const endsAt = Date.parse(asked.to);
  if (standInId === personId) refuse(invalid("cover.standIn", "must be another person"));
  await requireEnabled(db, "userId", personId);
  await requireEnabled(db, "cover.standIn", standInId);
  if (endsAt <= Math.max(startsAt, now)) {
    refuse(invalid("cover.to", "must be in the future, and after from"));
  }
  const others = await db.cover.count({ where: { standInId, personId: { not: personId } } });
  if (others >= limits.coversPerStandIn) {
    refuse(tooLarge(`${standInId} stands in for too many people.`, limits.coversPerStandIn));
  }
  return storeCover(write, locks, actor, personId, { standInId, startsAt, endsAt });
}

/** For someone who has been disabled: both their own, and those in which they stand in. */
export async function endCoversOf(write: Write, locks: Locks, actor: Someone, userId: string) {
  const where = { OR: [{ personId: userId }, { standInId: userId }] };
  for (const { personId } of await write.db.cover.findMany({ where })) {
    await storeCover(write, locks, actor, personId, undefined);
  }
}

const turning = (now: number): { where: Prisma.CoverWhereInput; take: number } => ({
  where: { OR: [{ endsAt: { lte: now } }, { active: false, startsAt: { lte: now } }] },
  take: SLICE,
});

/** Begins and ends some of the covers whose time has come. Says whether there may be more. */
export async function turnCovers(journal: Journal, locks: Locks) {
  const { db, now } = await journal.view();
  if (!(await db.cover.findFirst({ where: turning(now).where }))) return false;
  return journal.write(async (write) => {
    const due = await write.db.cover.findMany(turning(write.now));
    for (const cover of due) {
      const after = cover.endsAt > write.now ? cover : undefined;
      await storeCover(write, locks, doorplateItself, cover.personId, after);
    }
    return due.length === SLICE;
  });
}
