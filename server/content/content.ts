// Chunks go straight to the driver: the typed client copies each several times, in base64.
import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { sql } from "../db/database.ts";
import { isDatabaseFault, isDiskFull } from "../db/faults.ts";
import type { Journal } from "../journal/journal.ts";
import type { Write } from "../journal/write.ts";
import { refuse, tooLarge, unavailable } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { MINUTE } from "../time.ts";
import { ERASED_CHUNKS, eraseUnused, pruneContent } from "./erasing.ts";
import { Intake } from "./intake.ts";
import { requireRoom, SMALL_BYTES } from "./room.ts";

/** Small enough that a lock command never waits long behind one. */
const CHUNK_BYTES = 256 * 1024;
const ERASED_AT_ONCE_BYTES = ERASED_CHUNKS * CHUNK_BYTES;
/** An upload counts as loose from this long after its last chunk: its node must have died. */
const ARRIVING_MS = 30 * MINUTE;

const intakes = new WeakMap<Journal, Intake>();
const attached = new WeakSet<Received>();

/** Bytes on their way in. */
export interface Upload {
  bytes: AsyncIterable<Uint8Array>;
  /** What the sender announced, if anything. */
  length?: number;
  /** Takes what must be done once the command that these bytes came with has ended. */
  defer(cleanUp: () => Promise<void>): void;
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

  const intake = intakes.get(journal) ?? new Intake();
  intakes.set(journal, intake);
  // Apart, so that a person's typing never waits behind their large files.
  const small = sent.length !== undefined && sent.length <= SMALL_BYTES;
  const place = await intake.enter(`${small ? "small" : "large"} ${sender}`, limit);

  const contentId = newId();
  const received = { contentId, size: 0, sha256: "" };
  const hash = createHash("sha256");
  const chunk = new Uint8Array(CHUNK_BYTES);
  let size = 0;
  let index = 0;
  let staged = false;
  let filledDisk = false;

  sent.defer(async () => {
    try {
      // In an outage this would only hold up the refusal.
      const outage = journal.fault && !isDiskFull(journal.fault);
      if (!staged || attached.has(received) || outage) return;
      await eraseUnused(journal, contentId);
      if (filledDisk) await journal.database.disk.reclaim();
    } catch {
      // The command's own answer matters more, and pruning finds what is left.
    } finally {
      place.leave();
    }
  });
  if (sent.length) await requireRoom(journal, sent.length, sent.length);

  async function stage(bytes: Uint8Array<ArrayBuffer>) {
    const looseSince = (await journal.view()).now + ARRIVING_MS;
    await journal.stage(sender, async (transaction) => {
      const { db } = transaction;
      const where = { id: contentId };
      await db.content.upsert({ where, create: { ...where, looseSince }, update: { looseSince } });
      if (bytes.length === 0) return;
      await transaction.row(sql`INSERT INTO "Chunk" ("contentId", "index", "bytes")
        VALUES (${contentId}, ${index}, ${bytes}) RETURNING "index"`);
    });
    staged = true;
    index++;
  }

  async function store(bytes: Uint8Array<ArrayBuffer>) {
    await place.grow(size);
    if (index * CHUNK_BYTES === SMALL_BYTES) await journal.database.disk.setAside?.();
    await requireRoom(journal, bytes.length, sent.length ?? size);
    await stage(bytes).catch(async (error: unknown) => {
      if (!isDiskFull(error)) throw error;
      // On PostgreSQL, this is the first that we hear of it.
      filledDisk = true;
      if (!(await pruneContent(journal, true))) throw error;
      while (await pruneContent(journal, true));
      await journal.database.disk.reclaim();
      await stage(bytes);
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
  return Object.assign(received, { size, sha256: hash.digest("hex") });
}

/** Keeps received content for good. An upload that stalled for an hour may have been pruned in part. */
export async function attach({ db, afterCommit }: Write, received: Received) {
  const { contentId, size } = received;
  afterCommit.push(() => attached.add(received));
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
 * copies, outside any quota. A large one is too slow to erase here, and goes at the next sweep
 * unless someone has begun to download it.
 */
export async function eraseReplaced(write: Write, { contentId, size }: Stored) {
  if (size > ERASED_AT_ONCE_BYTES) {
    const where = { id: contentId, looseSince: null };
    await write.db.content.updateMany({ where, data: { looseSince: 0 } });
    return;
  }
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
  if (stored.size > ERASED_AT_ONCE_BYTES) {
    const where = { id: stored.contentId, drafts: { some: {} } };
    const held = await journal
      .write(({ db, now }) => db.content.updateMany({ where, data: { looseSince: now } }))
      .catch((error: unknown) => {
        // Where nothing can be written, no autosave can either.
        if (!isDatabaseFault(error)) throw error;
      });
    return held?.count === 0 ? undefined : (span) => readContent(journal, stored, span);
  }
  const chunks = await journal.database.committed.rows<{ bytes: Buffer }>(
    sql`SELECT "bytes" FROM "Chunk" WHERE "contentId" = ${stored.contentId} ORDER BY "index"`,
  );
  const whole = Buffer.concat(chunks.map((chunk) => chunk.bytes));
  if (whole.length !== Number(stored.size)) return undefined;
  return ({ start, end }) => (end > start ? [whole.subarray(start, end)] : []);
}
