import type { Prisma } from "../db/database.ts";
import type { Journal } from "../journal/journal.ts";
import type { Write } from "../journal/write.ts";
import { HOUR } from "../time.ts";

/** Time for a download to end, after its document is erased or its draft replaced. */
const LOOSE_MS = HOUR;
export const ERASED_CHUNKS = 16;
const ERASED_CONTENTS = 20;

/** Erases a slice of the content that nothing refers to, and says whether there may be more. */
async function eraseSlice({ db }: Write, where: Prisma.ContentWhereInput): Promise<boolean> {
  const loose = await db.content.findMany({
    where,
    select: { id: true, versions: { select: { version: true } }, drafts: { select: { id: true } } },
    take: ERASED_CONTENTS,
  });
  let budget = ERASED_CHUNKS;
  for (const { id, versions, drafts } of loose) {
    if (versions.length + drafts.length > 0) {
      await db.content.update({ where: { id }, data: { looseSince: null } });
      continue;
    }
    budget -= (await db.chunk.deleteMany({ where: { contentId: id }, limit: budget })).count;
    if (budget === 0) return true;
    await db.content.delete({ where: { id } });
  }
  return loose.length === ERASED_CONTENTS;
}

export async function eraseUnused(journal: Journal, id: string) {
  while (await journal.write((write) => eraseSlice(write, { id })));
}

/** A slice of what has been loose for long enough. `pressed` for room, any time is long enough. */
export async function pruneContent(journal: Journal, pressed: boolean): Promise<boolean> {
  const { db, now } = await journal.view();
  const where = { looseSince: { lte: pressed ? now : now - LOOSE_MS } };
  if (!(await db.content.findFirst({ where, select: { id: true } }))) return false;
  await journal.write((write) => eraseSlice(write, where));
  return true;
}
