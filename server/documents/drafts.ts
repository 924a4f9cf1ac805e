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
import type { Db } from "../db/database.ts";
import type { Write } from "../journal/write.ts";
import { invalid, notFound, refuse, tooLarge, unavailable } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { iso } from "../time.ts";
import type { Reader } from "./permission.ts";
import type { StoredDocument } from "./rows.ts";
import { formerNameFor, hasHeld } from "./sittings.ts";

/** Whether a person can have work on a document: they may edit it, handle a step, or once held it. */
export async function mayHaveWork(
  db: Db,
  id: string,
  document: StoredDocument | undefined,
  who: Reader,
) {
  if (may(who.principals, document).edit) return true;
  if (document?.steps.some((step) => isAmong(who.principals, step.handlers))) return true;
  return hasHeld(db, { documentId: id, personId: who.userId });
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
}

/** Gives the draft's id, or the reason that it cannot be kept. */
export async function keepDraft(
  write: Write,
  who: Reader,
  { id: chosenId, documentId, document, baseVersion, content, refusal, typedAt }: NewDraft,
  quotaBytes: number,
): Promise<string | Refusal> {
  const { db } = write;
  const personId = who.userId;
  const { size, sha256 } = content;
  const former = chosenId
    ? await db.draft.findUnique({ where: { id: chosenId } })
    : // A retried save leaves one draft, not one a try.
      await db.draft.findFirst({ where: { personId, documentId, sha256, refusal: { not: null } } });
  if (former && (former.personId !== personId || former.documentId !== documentId)) {
    return invalid("draftId", "belongs to another draft");
  }
  const id = former?.id ?? chosenId ?? newId();
  if (typedAt !== undefined && typedAt < (former?.typedAt ?? 0)) return id;

  const others = await db.draft.aggregate({
    where: { personId, id: { not: id } },
    _count: true,
    _sum: { size: true },
  });
  const advice = "Discard some to make room.";
  if (others._count >= limits.draftsPerPerson) {
    return tooLarge(
      `You have ${others._count} drafts. ${advice}`,
      limits.draftsPerPerson,
      "draft_quota",
    );
  }
  if (Number(others._sum.size ?? 0) + size > quotaBytes) {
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
      : (former?.name ?? (await formerNameFor(db, { documentId, personId })));
  const name = known ?? document?.name ?? "draft";
  const data = {
    name,
    baseVersion,
    contentId,
    size,
    sha256,
    refusal,
    typedAt,
    updatedAt: write.now,
  };
  await db.draft.upsert({
    where: { id },
    create: { id, personId, documentId, ...data },
    update: data,
  });
  if (former) await eraseReplaced(write, former);
  // Not at each autosave, which would put an event in the log every second and a half.
  else write.nudge(personId, "drafts.changed");
  return id;
}

/** With `sha256`, only as the caller saw it: another tab may have typed on since. */
export async function findDraft(db: Db, id: string, personId: string, sha256?: string) {
  const draft = await db.draft.findFirst({ where: { id, personId } });
  if (!draft) refuse(notFound("You have no such draft."));
  if (sha256 !== undefined && sha256 !== draft.sha256) {
    refuse(invalid("sha256", "the draft has changed since", "changed"));
  }
  return draft;
}

/** A draft with its content as it stands now, though its tab may be autosaving. */
export async function openDraft(contents: Contents, id: string, personId: string) {
  for (let tries = 0; tries < 5; tries++) {
    const draft = await findDraft(contents.journal.database.read, id, personId);
    const read = await holdDraftContent(contents, draft);
    if (read) return { draft, read };
  }
  return refuse(unavailable("The draft keeps changing. Ask again."));
}

export async function discardDraft(
  write: Write,
  where: { id: string; personId: string; documentId?: string },
) {
  const draft = await write.db.draft.findFirst({ where });
  if (!draft) return;
  await write.db.draft.delete({ where: { id: draft.id } });
  await eraseReplaced(write, draft);
  write.nudge(where.personId, "drafts.changed");
}

export async function listDrafts(db: Db, personId: string, documentId?: string): Promise<Draft[]> {
  const rows = await db.draft.findMany({
    where: { personId, documentId },
    orderBy: { updatedAt: "desc" },
  });
  return rows.map((row) => ({
    id: row.id,
    documentId: row.documentId,
    name: row.name,
    baseVersion: Number(row.baseVersion),
    size: Number(row.size),
    sha256: row.sha256,
    updatedAt: iso(row.updatedAt),
    refusal: row.refusal,
  }));
}
