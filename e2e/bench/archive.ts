// An office's documents and their history, written straight into the database. Document n belongs to
// person n % 500. Each person has one in each round of 500, and the round decides its kind.
import { raw, sql } from "../../server/db/database.ts";
import { insertDocuments } from "../../server/documents/rows.ts";
import { DOCUMENTS } from "../../server/journal/events.ts";
import { flowAt } from "../support/flow-at.ts";
import { must } from "../support/caller.ts";
import { inSlices, keyOf, nameOf } from "./seed.ts";

export const PEOPLE = 500;
export const CONTENT = Buffer.from("Each party shall keep one copy.\n".repeat(640));

const KINDS = [
  "会议纪要 Minutes #.md",
  "采购合同 Purchase contract #.docx",
  "销售合同 Sales contract #.docx",
  "服务合同 Service contract #.docx",
];
const WITH_STEPS = 1;
/** Steps are finished from this round on: a larger archive gives nobody more to do. */
const FINISHED = 20;

export const numberOf = (n) => `HT-${String(n).padStart(6, "0")}`;

/** Three others, who differ from round to round. Of 10,000 private documents everyone reads 80. */
export const colleaguesOn = (n) =>
  [0, 1, 2].map(
    (k) => `p${(n + 1 + ((7 * Math.floor(n / PEOPLE) + 131 * k) % (PEOPLE - 1))) % PEOPLE}`,
  );

export function accessOf(n, sharing) {
  const [editor, ...readers] = colleaguesOn(n);
  return sharing === "shared"
    ? { read: "everyone", edit: "everyone" }
    : { read: readers, edit: [editor] };
}

/** A document's ten events. Three are for its owner's inbox, so that everyone's is over a page. */
const HISTORY = ["created", "committed", "acquired", "released"].concat(
  ...Array(3).fill(["acquired", "expired"]),
);
export const EVENTS_EACH = HISTORY.length;

function documentRow(n, sharing, revision, now) {
  const [owner, round] = [n % PEOPLE, Math.floor(n / PEOPLE)];
  const name = KINDS[round % KINDS.length].replace("#", numberOf(n));
  const steps = round % KINDS.length === WITH_STEPS && [
    { name: "Draft", handlers: [`p${owner}`] },
    { name: "Review", handlers: colleaguesOn(n).slice(0, 1) },
  ];
  const step = round < FINISHED ? Math.floor(round / KINDS.length) % 2 : 2;
  return {
    id: `d${n}`,
    name,
    ownerId: `p${owner}`,
    createdAt: now,
    deletedAt: null,
    folderId: null,
    revision,
    version: 1,
    size: CONTENT.length,
    savedAt: now,
    savedById: `p${owner}`,
    savedByName: nameOf(owner),
    access: accessOf(n, sharing),
    encoding: null,
    encodedThrough: null,
    ...(steps ? flowAt(steps, step, `p${owner}`, now) : { steps: [], step: null, run: null }),
    stepRevision: steps ? revision : 0,
  };
}

async function deriveFromDocuments({ db }, after, contentId) {
  const fresh = sql`d."revision" > ${after}`;
  const history = HISTORY.map((type, at) => `(${EVENTS_EACH - 1 - at}, '${type}')`).join();
  await db.$executeRaw`
    INSERT INTO "Event" ("revision", "at", "space", "fileId", "type", "userId", "userName", "notify")
    SELECT d."revision" - h.column1, d."savedAt", ${DOCUMENTS}, d."id", h.column2, d."ownerId",
      d."savedByName", CASE WHEN h.column2 = 'expired' THEN d."ownerId" END
    FROM "Document" d CROSS JOIN (VALUES ${raw(history)}) h WHERE ${fresh} ORDER BY 1`;
  await db.$executeRaw`
    INSERT INTO "FileVersion" ("space", "fileId", "version", "userId", "userName", "at")
    SELECT ${DOCUMENTS}, "id", 1, "savedById", "savedByName", "savedAt"
    FROM "Document" d WHERE ${fresh}`;
  if (!contentId) return;
  await db.$executeRaw`
    INSERT INTO "DocumentVersion"
      ("documentId", "version", "contentId", "size", "userId", "userName", "at")
    SELECT "id", 1, ${contentId}, "size", "savedById", "savedByName", "savedAt"
    FROM "Document" d WHERE ${fresh}`;
}

/** No node may be running. Without `contentId` the documents can be locked but not opened. */
export async function seedDocuments(core, { from, to, sharing, contentId = undefined }) {
  await inSlices(core, from, to, async (write, numbers) => {
    const before = write.revision;
    const row = (n) => documentRow(n, sharing, (write.revision += EVENTS_EACH), write.now);
    await insertDocuments(write, numbers.map(row));
    await deriveFromDocuments(write, before, contentId);
  });
  // People have read all but their latest notices.
  await core.journal.write(({ db, revision }) =>
    db.person.updateMany({ data: { inboxRead: revision - PEOPLE * EVENTS_EACH } }),
  );
}

/** Adds documents that share one upload's content, and starts the node afresh on them. */
export async function growArchive({ node, caller, directly, settle }, documents) {
  const { id } = await must(caller(keyOf(0)).upload("model.txt", CONTENT, { read: [], edit: [] }));
  await node.end("SIGTERM");
  await directly(async (core) => {
    const where = { documentId: id };
    const { contentId } = await core.journal.database.read.documentVersion.findFirst({ where });
    await seedDocuments(core, { ...documents, contentId });
  });
  await settle();
  await node.start();
}
