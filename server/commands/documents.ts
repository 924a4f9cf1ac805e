import type { PersonCaller } from "../accounts/callers.ts";
import { findPerson } from "../accounts/people.ts";
import { fileOf, loadDocument, loadDocuments, readable } from "../documents/access.ts";
import { activityOn } from "../documents/activity.ts";
import { describeDocument, listDocuments } from "../documents/catalog.ts";
import { discardDraft, findDraft, listDrafts } from "../documents/drafts.ts";
import {
  deleteDocument,
  purgeDocument,
  recoverDocument,
  renameDocument,
  shareDocument,
} from "../documents/lifecycle.ts";
import { saveVersion, type Save } from "../documents/saving.ts";
import { moveStep, reopen, replacePerson, setSteps } from "../documents/steps.ts";
import { copyOf, findVersion, listVersions, noteCopy } from "../documents/versions.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { showLock } from "../locks/show.ts";
import { invalid, refuse, unlessRefused } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { asAdmin, asPerson, readAs, writeAs, type Call, type Handlers } from "./call.ts";
import { actorOf } from "./scope.ts";

/** Makes a change, and answers with the document as that same write leaves it. */
const change = (
  call: Call,
  id: string,
  work: (write: Write, locks: Locks, who: PersonCaller) => Promise<void>,
) =>
  writeAs(asPerson, call, async (write, who) => {
    const { locks } = call.core;
    await work(write, locks, who);
    const lock = await locks.apply(write, fileOf(id), (file) => file.lock && showLock(file.lock));
    return describeDocument(write.db, id, who, lock);
  });

const lockOn = async ({ core }: Call, id: string) =>
  (await core.locks.states([fileOf(id)])).files[0]?.lock ?? null;

export const saverOf = (who: PersonCaller) => ({ ...actorOf(who, DOCUMENTS), admin: who.admin });

async function saveStored(
  { core }: Call,
  write: Write,
  who: PersonCaller,
  save: Omit<Save, "document">,
) {
  const document = await loadDocument(write.db, save.id);
  const token = save.token === undefined ? undefined : digest(save.token);
  const saved = await saveVersion(write, core.locks, saverOf(who), { ...save, document, token });
  return { version: unlessRefused(saved).version };
}

/** Few enough that other writes are not kept waiting. */
const REPLACE_SLICE = 10;

export const documentCommands: Handlers<
  | `documents.${"list" | "get" | "rename" | "delete" | "recover" | "purge" | "share" | "activity"}`
  | `versions.${"list" | "restore"}`
  | `drafts.${"list" | "save" | "discard"}`
  | `steps.${"set" | "submit" | "return" | "reopen"}`
  | "people.replace"
> = {
  "documents.list": (call, input) =>
    readAs(asPerson, call, (view, who) => listDocuments(view, call.core.locks, who, input)),

  "documents.get": (call, { id }) =>
    readAs(asPerson, call, async ({ db }, who) => {
      await readable(db, id, who);
      const document = await describeDocument(db, id, who, await lockOn(call, id));
      return { ...document, copyVersion: await copyOf(db, id, who.userId) };
    }),

  "documents.rename": (call, { id, name }) =>
    change(call, id, (...context) => renameDocument(...context, id, name)),

  "documents.share": (call, { id, access }) =>
    change(call, id, (...context) => shareDocument(...context, id, access)),

  "documents.recover": (call, { id }) =>
    change(call, id, (write, _, who) => recoverDocument(write, who, id)),

  "documents.delete": (call, { id }) =>
    writeAs(asPerson, call, (write, who) => deleteDocument(write, call.core.locks, who, id)).then(
      () => ({}),
    ),

  "documents.purge": (call, { id }) =>
    writeAs(asPerson, call, (write, who) => purgeDocument(write, who, id)).then(() => ({})),

  "documents.activity": (call, { id }) =>
    readAs(asAdmin, call, async ({ db }, who) =>
      activityOn(db, await readable(db, id, who), await lockOn(call, id)),
    ),

  "versions.list": (call, input) =>
    readAs(asPerson, call, async ({ db }, who) =>
      listVersions(db, await readable(db, input.id, who), input),
    ),

  "versions.restore": (call, { version, ...save }) =>
    writeAs(asPerson, call, async (write, who) => {
      const { contentId, size } = await findVersion(
        write.db,
        await readable(write.db, save.id, who),
        version,
      );
      return saveStored(call, write, who, {
        ...save,
        content: { contentId, size },
        restoredFrom: version,
      });
    }),

  "drafts.list": (call, { documentId }) =>
    readAs(asPerson, call, async ({ db }, who) => ({
      drafts: await listDrafts(db, who.userId, documentId),
    })),

  "drafts.save": (call, { id, ...save }) =>
    writeAs(asPerson, call, async (write, who) => {
      const { documentId, contentId, size } = await findDraft(write.db, id, who.userId);
      const saved = await saveStored(call, write, who, {
        ...save,
        id: documentId,
        content: { contentId, size },
      });
      await discardDraft(write, { id, personId: who.userId });
      await noteCopy(write, documentId, who.userId, saved.version);
      return saved;
    }),

  "drafts.discard": (call, { id }) =>
    writeAs(asPerson, call, async (write, who) => {
      await findDraft(write.db, id, who.userId);
      await discardDraft(write, { id, personId: who.userId });
      return {};
    }),

  "steps.set": (call, input) => change(call, input.id, (...context) => setSteps(...context, input)),

  "steps.submit": (call, input) =>
    change(call, input.id, (...context) => moveStep(...context, "submitted", input)),

  "steps.return": (call, input) =>
    change(call, input.id, (...context) => moveStep(...context, "returned", input)),

  "steps.reopen": (call, input) =>
    change(call, input.id, (...context) => reopen(...context, input)),

  async "people.replace"(call, { userId, successorId }) {
    const slice = () =>
      writeAs(asAdmin, call, async (write, actor) => {
        const { db } = write;
        await findPerson(db, userId);
        const successor = await findPerson(db, successorId);
        if (successor.disabled || successorId === userId) {
          refuse(invalid("successorId", "must be another person, and not disabled"));
        }
        const theirs = await db.document.findMany({
          where: { OR: [{ ownerId: userId }, { handlers: { some: { personId: userId } } }] },
          select: { id: true },
          take: REPLACE_SLICE,
        });
        for (const document of (
          await loadDocuments(
            db,
            theirs.map((row) => row.id),
          )
        ).values()) {
          await replacePerson(write, call.core.locks, document, { userId, successor, actor });
        }
        return theirs.length;
      });
    let documents = 0;
    for (let done = REPLACE_SLICE; done === REPLACE_SLICE; documents += done) done = await slice();
    return { documents };
  },
};
