import type { Document, Input, Lock, TextEncoding, Workflow } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { someoneOf } from "../accounts/people.ts";
import type { Db, Prisma } from "../db/database.ts";
import { containsWords } from "../db/search-text.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { View } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { below, pageOf } from "../paging.ts";
import { iso } from "../time.ts";
import { fileOf, mayManage, readableBy, whyNotEdit, type Reader } from "./access.ts";

const person = { select: { id: true, name: true } } as const;
// No orderBy in these: Prisma could then not split a large page to fit SQLite's 999 parameters.
const byPerson = { include: { person } } as const;
const include = {
  owner: person,
  grants: byPerson,
  handlers: byPerson,
  steps: true,
} as const;

type Row = Prisma.DocumentGetPayload<{ include: typeof include }>;

const peopleOf = (rows: { person: { id: string; name: string } }[]) =>
  rows.map((row) => someoneOf(row.person)).sort((a, b) => (a.userId < b.userId ? -1 : 1));

function showWorkflow({ step, steps, handlers, stepRevision }: Row): Workflow | null {
  if (step === null) return null;
  return {
    steps: steps
      .toSorted((a, b) => a.index - b.index)
      .map(({ index, name }) => ({
        name,
        handlers: peopleOf(handlers.filter((row) => row.step === index)),
      })),
    current: step,
    position: Number(stepRevision),
  };
}

function showDocument(row: Row, reader: Reader, lock: Lock | null): Document {
  const granted = (edits: boolean) => peopleOf(row.grants.filter((grant) => grant.edits === edits));
  return {
    id: row.id,
    name: row.name,
    size: Number(row.size),
    version: row.version,
    owner: someoneOf(row.owner),
    createdAt: iso(row.createdAt),
    savedAt: iso(row.savedAt),
    savedBy: { userId: row.savedById, userName: row.savedByName },
    deletedAt: row.deletedAt === null ? null : iso(row.deletedAt),
    lock,
    access: {
      read: row.everyoneReads ? "everyone" : granted(false),
      edit: row.everyoneEdits ? "everyone" : granted(true),
    },
    workflow: showWorkflow(row),
    encoding:
      row.encoding === null
        ? null
        : { name: row.encoding as TextEncoding, through: row.encodedThrough ?? 0 },
    may: { edit: !whyNotEdit(row, reader), manage: mayManage(row, reader) },
  };
}

/** For a reader whose right to it has been checked. */
export async function describeDocument(db: Db, id: string, reader: Reader, lock: Lock | null) {
  return showDocument(
    await db.document.findUniqueOrThrow({ where: { id }, include }),
    reader,
    lock,
  );
}

export async function listDocuments(
  view: View,
  locks: Locks,
  reader: Reader,
  { search, cursor, limit, view: which }: Input<"documents.list">,
) {
  const rows = await view.db.document.findMany({
    where: {
      AND: [await filterFor(view, reader, which), ...containsWords(search)],
      revision: below(cursor),
    },
    include,
    orderBy: { revision: "desc" },
    take: limit + 1,
  });
  const page = pageOf(rows, limit, (row) => row.revision);
  const { files } = await locks.states(page.items.map((row) => fileOf(row.id)));
  const documents = page.items.map((row, i) => showDocument(row, reader, files[i]?.lock ?? null));
  return { documents, cursor: page.cursor };
}

async function filterFor(
  { db, now }: View,
  reader: Reader,
  which: Input<"documents.list">["view"],
): Promise<Prisma.DocumentWhereInput> {
  const { userId } = reader;
  switch (which) {
    case "all":
      return readableBy(reader);
    case "tasks":
      return { deletedAt: null, handlers: { some: { personId: userId, current: true } } };
    case "bin":
      return { deletedAt: { not: null }, ownerId: reader.admin ? undefined : userId };
    case "held": {
      const held = await db.fileLock.findMany({
        where: { space: DOCUMENTS, userId, expiresAt: { gt: now } },
        select: { fileId: true },
        // SQLite takes 999 parameters, and Prisma cannot split a query that is ordered and cut.
        take: limits.locksPerPerson,
      });
      return { id: { in: held.map((lock) => lock.fileId) } };
    }
  }
}
