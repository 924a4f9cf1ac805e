import type { Draft, Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { isAmong, may } from "../access/may.ts";
import {
  attach,
  eraseReplaced,
  holdDraftContent,
  type Contents,
  type Received,
} from "../content/content.ts";
import { sql, type Source } from "../db/database.ts";
import { select } from "../db/select.ts";
import { Table } from "../db/table.ts";
import type { Write } from "../journal/write.ts";
import { invalid, notFound, refuse, tooLarge, unavailable } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { iso } from "../time.ts";
import { hasFlow, readersOf } from "../workflow/run.ts";
import type { Reader } from "./permission.ts";
import type { StoredDocument } from "./rows.ts";
import { formerNameFor, hasHeld } from "./sittings.ts";

/** See the model Draft in prisma/schema.prisma. */
interface Row extends Omit<Draft, "updatedAt"> {
  personId: string;
  contentId: string;
  updatedAt: number;
  typedAt: number | null;
}

const draftRows = new Table<Row>(
  "Draft",
  {
    id: "TEXT",
    personId: "TEXT",
    documentId: "TEXT",
    name: "TEXT",
    baseVersion: "BIGINT",
    contentId: "TEXT",
    size: "BIGINT",
    sha256: "TEXT",
    refusal: "TEXT",
    updatedAt: "BIGINT",
    typedAt: "BIGINT",
  },
  ["id"],
);

const draftOf = async (source: Source, id: string, personId: string) =>
  (await select(source, draftRows, sql`"id" = ${id} AND "personId" = ${personId}`))[0];

/** Whether a person can have work on a document: they may edit it, handle a step, or once held it. */
export async function mayHaveWork(
  source: Source,
  id: string,
  document: StoredDocument | undefined,
  who: Reader,
) {
  if (may(who.principals, document).edit) return true;
  if (document && hasFlow(document) && isAmong(who.principals, readersOf(document).handler))
    return true;
  return hasHeld(source, { documentId: id, personId: who.userId });
}

export interface NewDraft {
  /** An earlier draft of the same editing, which this one replaces. */
  id?: string;
  documentId: string;
  document: StoredDocument | undefined;
  baseVersion: number;
  content: Received;
  /** The code that refused it, or null for an autosave. */
  refusal: string | null;
  typedAt?: number;
  /** For work whose document is gone or closed, and so cannot name it. */
  name?: string;
}

/** Gives the draft's id, or the reason that it cannot be kept. */
export async function keepDraft(
  write: Write,
  who: Reader,
  { id: chosenId, documentId, document, baseVersion, content, refusal, typedAt, ...more }: NewDraft,
  quotaBytes: number,
): Promise<string | Refusal> {
  const { source } = write;
  const personId = who.userId;
  const { size, sha256 } = content;
  // A retried save leaves one draft, not one a try.
  const same = chosenId
    ? sql`"id" = ${chosenId}`
    : sql`"personId" = ${personId} AND "documentId" = ${documentId} AND "sha256" = ${sha256} AND "refusal" IS NOT NULL`;
  const [[former], all] = await Promise.all([
    select(source, draftRows, same),
    source.row<Record<"count" | "size", bigint | string | null>>(
      sql`SELECT count(*) AS "count", sum("size") AS "size" FROM "Draft" WHERE "personId" = ${personId}`,
    ),
  ]);
  if (former && (former.personId !== personId || former.documentId !== documentId)) {
    return invalid("draftId", "belongs to another draft");
  }
  const id = former?.id ?? chosenId ?? newId();
  if (typedAt !== undefined && typedAt < (former?.typedAt ?? 0)) return id;

  const others = Number(all.count) - (former ? 1 : 0);
  const advice = "Discard some to make room.";
  if (others >= limits.draftsPerPerson) {
    return tooLarge(`You have ${others} drafts. ${advice}`, limits.draftsPerPerson, "draft_quota");
  }
  if (Number(all.size) - (former?.size ?? 0) + size > quotaBytes) {
    return tooLarge(
      `Your drafts may take ${quotaBytes} bytes. ${advice}`,
      quotaBytes,
      "draft_quota",
    );
  }

  const { contentId } = await attach(write, content);
  const known =
    document && may(who.principals, document).read
      ? document.name
      : (former?.name ?? (await formerNameFor(source, { documentId, personId }, document?.name)));
  const name = known ?? more.name ?? document?.name ?? "draft";
  const draft = { id, personId, documentId, name, baseVersion, contentId, size, sha256, refusal };
  const row = { ...draft, typedAt: typedAt ?? former?.typedAt ?? null, updatedAt: write.now };
  source.store(draftRows.changes(former ? [former] : [], [row]));
  if (former) eraseReplaced(write, former);
  // Not at each autosave, which would put an event in the log every second and a half.
  else write.nudge(personId, "drafts.changed");
  return id;
}

/** With `sha256`, only as the caller saw it: another tab may have typed on since. */
export async function findDraft(source: Source, id: string, personId: string, sha256?: string) {
  const draft = await draftOf(source, id, personId);
  if (!draft) refuse(notFound("You have no such draft."));
  if (sha256 !== undefined && sha256 !== draft.sha256) {
    refuse(invalid("sha256", "the draft has changed since", "changed"));
  }
  return draft;
}

/** A draft with its content as it stands now, though its tab may be autosaving. */
export async function openDraft(contents: Contents, id: string, personId: string) {
  for (let tries = 0; tries < 5; tries++) {
    const draft = await findDraft(contents.journal.database.committed, id, personId);
    const read = await holdDraftContent(contents, draft);
    if (read) return { draft, read };
  }
  return refuse(unavailable("The draft keeps changing. Ask again."));
}

export async function discardDraft(
  write: Write,
  where: { id: string; personId: string; documentId?: string },
) {
  const draft = await draftOf(write.source, where.id, where.personId);
  if (!draft || draft.documentId !== (where.documentId ?? draft.documentId)) return;
  write.source.store(draftRows.changes([draft], []));
  eraseReplaced(write, draft);
  write.nudge(where.personId, "drafts.changed");
}

export async function listDrafts(
  source: Source,
  personId: string,
  documentId?: string,
): Promise<Draft[]> {
  const of = documentId === undefined ? sql`` : sql`AND "documentId" = ${documentId}`;
  const rows = await select(
    source,
    draftRows,
    sql`"personId" = ${personId} ${of} ORDER BY "updatedAt" DESC`,
  );
  return rows.map((row) => ({
    id: row.id,
    documentId: row.documentId,
    name: row.name,
    baseVersion: row.baseVersion,
    size: row.size,
    sha256: row.sha256,
    updatedAt: iso(row.updatedAt),
    refusal: row.refusal,
  }));
}
