// Chunks go straight to the driver: the typed client copies each several times, in base64.
import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { sql } from "../db/database.ts";
import type { Journal } from "../journal/journal.ts";
import type { Write } from "../journal/write.ts";
import { refuse, tooLarge, unavailable } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { HOUR } from "../time.ts";

/** Small enough that a lock command never waits long behind one. */
const CHUNK_BYTES = 256 * 1024;
/** Content that has been loose for this long is an abandoned upload or a discarded draft. */
const LOOSE_MS = HOUR;
const PRUNE_CHUNKS = 16;
const PRUNE_CONTENTS = 20;
const ERASED_AT_ONCE_BYTES = PRUNE_CHUNKS * CHUNK_BYTES;

/** Bytes on their way in. */
export interface Upload {
  bytes: AsyncIterable<Uint8Array>;
  /** What the sender announced, if anything. */
  length?: number;
}

export interface Received {
  contentId: string;
  size: number;
  sha256: string;
}

/** Streams content into chunks. Nobody can see it until a write attaches it to a version or draft. */
export async function receive(
  journal: Journal,
  sender: string,
  sent: Upload,
  limit: number,
): Promise<Received> {
  const refuseOver = (size = 0) => {
    if (size > limit) refuse(tooLarge(`A file may have at most ${limit} bytes.`, limit));
  };
  refuseOver(sent.length);

  const contentId = newId();
  const hash = createHash("sha256");
  const chunk = new Uint8Array(CHUNK_BYTES);
  let size = 0;
  let index = 0;

  async function store(bytes: Uint8Array<ArrayBuffer>) {
    const { now: looseSince } = await journal.view();
    await journal.stage(sender, async (transaction) => {
      const { db } = transaction;
      const where = { id: contentId };
      await db.content.upsert({ where, create: { ...where, looseSince }, update: { looseSince } });
      if (bytes.length === 0) return;
      await transaction.row(sql`INSERT INTO "Chunk" ("contentId", "index", "bytes")
        VALUES (${contentId}, ${index++}, ${bytes}) RETURNING "index"`);
    });
  }

  for await (let piece of sent.bytes) {
    refuseOver(size + piece.length);
    hash.update(piece);
    while (piece.length > 0) {
      const filled = size % CHUNK_BYTES;
      const part = piece.subarray(0, CHUNK_BYTES - filled);
      chunk.set(part, filled);
      size += part.length;
      piece = piece.subarray(part.length);
      if (filled + part.length === CHUNK_BYTES) await store(chunk);
    }
  }
  await store(chunk.subarray(0, size % CHUNK_BYTES));
  return { contentId, size, sha256: hash.digest("hex") };
}

/** Keeps received content for good. An upload that stalled for an hour may have been pruned in part. */
export async function attach({ db }: Write, { contentId, size }: Received) {
  const { count } = await db.content.updateMany({
    where: { id: contentId },
    data: { looseSince: null },
  });
  const chunks = await db.chunk.count({ where: { contentId } });
  if (count === 0 || chunks !== Math.ceil(size / CHUNK_BYTES)) {
    refuse(unavailable("The upload stalled for too long. Send it again."));
  }
}

/** Marks content that has lost a version or a draft. Pruning finds out whether another still has it. */
export async function loosen({ db, now }: Write, contentIds: string[]) {
  await db.content.updateMany({ where: { id: { in: contentIds } }, data: { looseSince: now } });
}

/**
 * For content that one draft alone has had. Left for pruning, an hour of typing would keep 2,400
 * copies, outside any quota. A large one is too slow to erase here, and waits for that all the same.
 */
export async function eraseReplaced(write: Write, { contentId, size }: Stored) {
  if (size > ERASED_AT_ONCE_BYTES) return loosen(write, [contentId]);
  await write.db.chunk.deleteMany({ where: { contentId } });
  await write.db.content.delete({ where: { id: contentId } });
}

export interface Stored {
  contentId: string;
  size: number | bigint;
}

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export async function* readContent(
  { database }: Journal,
  { contentId, size }: Stored,
  { start, end }: Span = { start: 0, end: Number(size) },
) {
  for (let index = Math.floor(start / CHUNK_BYTES); index * CHUNK_BYTES < end; index++) {
    // SQLite and a fast reader both answer at once, which would keep everyone else waiting.
    await setImmediate();
    const [chunk] = await database.committed.rows<{ bytes: Buffer }>(
      sql`SELECT "bytes" FROM "Chunk" WHERE "contentId" = ${contentId} AND "index" = ${index}`,
    );
    if (!chunk) throw new Error(`Chunk ${index} of the content ${contentId} is missing.`);
    const offset = index * CHUNK_BYTES;
    yield chunk.bytes.subarray(Math.max(0, start - offset), end - offset);
  }
}

export type ReadSpan = (span: Span) => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A reader that the next autosave cannot cut short. Undefined if one has come already. */
export async function holdDraftContent(
  journal: Journal,
  stored: Stored,
): Promise<ReadSpan | undefined> {
  if (stored.size > ERASED_AT_ONCE_BYTES) return (span) => readContent(journal, stored, span);
  const chunks = await journal.database.committed.rows<{ bytes: Buffer }>(
    sql`SELECT "bytes" FROM "Chunk" WHERE "contentId" = ${stored.contentId} ORDER BY "index"`,
  );
  const whole = Buffer.concat(chunks.map((chunk) => chunk.bytes));
  if (whole.length !== Number(stored.size)) return undefined;
  return ({ start, end }) => (end > start ? [whole.subarray(start, end)] : []);
}

/** Erases a slice of the content that nothing refers to, and says whether there may be more. */
export async function pruneContent({ db, now }: Write): Promise<boolean> {
  const loose = await db.content.findMany({
    where: { looseSince: { lte: now - LOOSE_MS } },
    select: { id: true, versions: { select: { version: true } }, drafts: { select: { id: true } } },
    take: PRUNE_CONTENTS,
  });
  let budget = PRUNE_CHUNKS;
  for (const { id, versions, drafts } of loose) {
    if (versions.length + drafts.length > 0) {
      await db.content.update({ where: { id }, data: { looseSince: null } });
      continue;
    }
    budget -= (await db.chunk.deleteMany({ where: { contentId: id }, limit: budget })).count;
    if (budget === 0) return true;
    await db.content.delete({ where: { id } });
  }
  return loose.length === PRUNE_CONTENTS;
}
