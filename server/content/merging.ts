// Content of 0.1.0 has no hash. What is still to do is in the rows themselves, so any node may take
// this up at any time, and two at once only repeat each other's reading.
import { sql } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { damageTo } from "./checking.ts";
import type { Contents } from "./contents.ts";
import { contentRows, lookUpTwins, nameOf, type ContentRow } from "./rows.ts";

const SLICE = 25;
/** A slice ends once it has read this much. */
const SLICE_BYTES = 16 * 1024 * 1024;

type Hashed = ContentRow & { sha256: string };

async function merge({ db, source, now }: Write, hashed: Hashed[], sound: Set<string>) {
  const twins = new Map<string, ContentRow>();
  await source.find([lookUpTwins(hashed, twins)]);
  for (const row of hashed) {
    const { id, sha256 } = row;
    const found = twins.get(nameOf(row));
    const twin = found && sound.has(found.id) ? found : undefined;
    const { count } = await db.content.updateMany({
      where: { id, sha256: null, state: "kept" },
      data: twin ? { sha256, state: "spare", looseSince: now } : { sha256 },
    });
    if (count === 0) continue;
    if (twin) {
      const move = { where: { contentId: id }, data: { contentId: twin.id } };
      await db.documentVersion.updateMany(move);
      await db.draft.updateMany(move);
      await db.scratch.updateMany(move);
    } else twins.set(nameOf(row), row);
  }
}

/** Gives the function that hashes and merges one slice, and says whether there may be more. */
export function mergeInSlices(contents: Contents) {
  const { journal, log } = contents;
  const { committed } = journal.database;
  const unreadable = new Set<string>();
  let after = "";

  async function isSound(row: ContentRow) {
    if (unreadable.has(row.id)) return false;
    const problem = await damageTo(row, (await contents.storeAt(row.place)).get(row.id));
    if (!problem) return true;
    unreadable.add(row.id);
    log.warn({ contentId: row.id, problem }, "Content is damaged. Run doorplate verify");
    return false;
  }

  return async () => {
    const page = await committed.rows<ContentRow>(sql`SELECT * FROM "Content"
      WHERE "sha256" IS NULL AND "id" > ${after} AND "state" = 'kept' ORDER BY "id" LIMIT ${SLICE}`);
    if (page.length === 0) after = "";
    const hashed: Hashed[] = [];
    let bytes = 0;
    for (const row of page.map((stored) => contentRows.from(stored))) {
      after = row.id;
      if (await isSound(row)) hashed.push(row as Hashed);
      if ((bytes += row.size) >= SLICE_BYTES) break;
    }
    if (hashed.length === 0) return page.length > 0;

    // No copy is given up for one that has not been read.
    const twins = new Map<string, ContentRow>();
    await committed.find([lookUpTwins(hashed, twins)]);
    const sound = new Set(hashed.map(({ id }) => id));
    for (const twin of twins.values()) if (await isSound(twin)) sound.add(twin.id);
    await journal.write((write) => merge(write, hashed, sound));
    return true;
  };
}
