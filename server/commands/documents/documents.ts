import type { PersonCaller } from "../../accounts/callers.ts";
import { fileOf, loadDocument, readable } from "../../documents/access.ts";
import { activityOn } from "../../documents/activity.ts";
import { describeDocument, listDocuments } from "../../documents/catalog.ts";
import { chooseEncoding } from "../../documents/encoding.ts";
import {
  deleteDocument,
  purgeDocument,
  recoverDocument,
  renameDocument,
} from "../../documents/lifecycle.ts";
import { saveVersion, type Save } from "../../documents/saving.ts";
import { copiesOf, lastVersionOf } from "../../documents/sittings.ts";
import { findVersion, listVersions } from "../../documents/versions.ts";
import { DOCUMENTS } from "../../journal/events.ts";
import type { Write } from "../../journal/write.ts";
import type { Locks } from "../../locks/locks.ts";
import { showLock } from "../../locks/show.ts";
import { unlessRefused } from "../../refusal.ts";
import { digest } from "../../secrets.ts";
import { asAdmin, asPerson } from "../../access/roles.ts";
import { readAs, writeAs, type Call, type CommandTable } from "../call.ts";
import { actorOf } from "../../access/spaces.ts";

/** Makes a change, and answers with the document as that same write leaves it. */
export const change = (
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

export async function saveStored(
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

export const documentCommands: CommandTable<
  | `documents.${"list" | "get" | "rename" | "delete" | "recover" | "purge" | "encoding" | "activity"}`
  | `versions.${"list" | "restore"}`
> = {
  "documents.list": (call, input) =>
    readAs(asPerson, call, (view, who) => listDocuments(view, call.core.locks, who, input)),

  "documents.get": (call, { id }) =>
    readAs(asPerson, call, async ({ db }, who) => {
      await readable(db, id, who);
      const document = await describeDocument(db, id, who, await lockOn(call, id));
      const seat = { documentId: id, personId: who.userId };
      return {
        ...document,
        copyVersion: await lastVersionOf(db, seat),
        copies: await copiesOf(db, seat),
      };
    }),

  "documents.rename": (call, input) =>
    change(call, input.id, (...context) => renameDocument(...context, input)),

  "documents.encoding": (call, input) =>
    change(call, input.id, (write, _, who) => chooseEncoding(write, who, input)),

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
};
