import type { z } from "zod";
import type { contentRoutes } from "../../../client/protocol/content.ts";
import type { Refusal } from "../../../client/protocol/index.ts";
import { readPolicy } from "../../accounts/policy.ts";
import { isDatabaseFault } from "../../db/faults.ts";
import {
  defaultAccess,
  fileOf,
  loadDocument,
  mayRead,
  NO_SUCH_DOCUMENT,
  readable,
  whyNotEdit,
} from "../../documents/access.ts";
import { receive, type Upload } from "../../content/content.ts";
import { logDownload, noting, type Download } from "../../documents/downloads.ts";
import { discardDraft, keepDraft, mayHaveWork, openDraft } from "../../documents/drafts.ts";
import { createDocument } from "../../documents/lifecycle.ts";
import { keepRefused, saveVersion } from "../../documents/saving.ts";
import {
  forcedOut,
  forgetDownloads,
  lastVersionOf,
  keepAsCopy,
  noteCopy,
  noteDownload,
  noteSave,
  noteUpload,
} from "../../documents/sittings.ts";
import { moveStep, whyNotMove } from "../../documents/steps.ts";
import { findVersion, modifiedAt } from "../../documents/versions.ts";
import { locked } from "../../locks/rules/refusals.ts";
import { forbidden, invalid, isRefusal, refuse, unlessRefused } from "../../refusal.ts";
import { digest } from "../../secrets.ts";
import { asPerson } from "../../access/roles.ts";
import { readAs, viewFor, writeAs, type Call } from "../call.ts";
import { saverOf } from "./documents.ts";
import { Repeatable } from "../repeats.ts";
import { requestOf } from "../../access/spaces.ts";

// The commands whose request or reply is a file's bytes. Only HTTP carries them.

type Query<Route extends keyof typeof contentRoutes> = z.output<
  (typeof contentRoutes)[Route]["query"]
>;

/** Takes in content for a document, but not from a stranger, for whom no draft would be kept. */
async function receiveFor(call: Call, id: string, sent: Upload) {
  await readAs(asPerson, call, async ({ db }, who) => {
    const document = await loadDocument(db, id);
    if (!(await mayHaveWork(db, id, document, who)))
      refuse(whyNotEdit(document, who) ?? NO_SUCH_DOCUMENT);
  });
  return receive(
    call.core.journal,
    asPerson(call.caller).userId,
    sent,
    call.core.settings.maxUploadBytes,
  );
}

export async function upload(
  call: Call,
  { name, access, requestId }: Query<"upload"> & { requestId?: string },
  sent: Upload,
) {
  const { journal, locks, settings } = call.core;
  await viewFor(call);
  const content = await receive(
    journal,
    asPerson(call.caller).userId,
    sent,
    settings.maxUploadBytes,
  );
  if (requestId !== undefined) {
    const input = { name, access, sha256: content.sha256 };
    call.repeatable = new Repeatable(call.caller, "documents.upload", requestId, input);
  }
  return writeAs(asPerson, call, async (write, who) => {
    access ??= defaultAccess(await readPolicy(write.db));
    return createDocument(write, locks, who, { name, access, content });
  });
}

export async function save(
  call: Call,
  input: Query<"save"> & { id: string; token?: string; requestId?: string },
  sent: Upload,
): Promise<{ version: number } | Refusal> {
  const { locks, settings } = call.core;
  const { id, baseVersion, draftId } = input;
  const content = await receiveFor(call, id, sent);
  return writeAs(asPerson, call, async (write, caller) => {
    const who = saverOf(caller);
    const document = await loadDocument(write.db, id);
    const token = input.token === undefined ? undefined : digest(input.token);
    const request = requestOf(who, input.requestId);

    let objection: Refusal | undefined;
    if (token === undefined) {
      const lock = await locks.apply(write, { ...fileOf(id), request }, (file) => file.lock);
      objection =
        whyNotEdit(document, who) ?? (lock ? locked(lock) : invalid("Lock-Token", "is required"));
    }
    const saved = await saveVersion(write, locks, who, {
      ...input,
      document,
      content,
      token,
      request,
      objection,
    });
    if (isRefusal(saved)) {
      const draft = { id: draftId, documentId: id, document, baseVersion, content };
      return keepRefused(write, who, saved, draft, settings.draftQuotaBytes);
    }
    if (!saved.repeated) {
      await noteSave(write, { documentId: id, personId: who.userId }, saved.version);
      if (draftId) await discardDraft(write, { id: draftId, personId: who.userId, documentId: id });
    }
    return { version: saved.version };
  });
}

export async function checkIn(
  call: Call,
  {
    id,
    comment,
    submitAt,
    onlyCopy,
    requestId,
    baseVersion: stated,
  }: Query<"checkIn"> & { id: string; requestId?: string },
  sent: Upload,
): Promise<{ version: number } | Refusal> {
  const { locks, settings } = call.core;
  // Read before the upload, since a download made while it runs is not what is being sent.
  const { db, now: begunAt } = await viewFor(call);
  const seat = { documentId: id, personId: asPerson(call.caller).userId };
  const baseVersion = stated ?? (await lastVersionOf(db, seat)) ?? 0;
  const content = await receiveFor(call, id, sent);
  return writeAs(asPerson, call, async (write, caller) => {
    const who = saverOf(caller);
    const document = await loadDocument(write.db, id);
    const submits = submitAt !== undefined && document && mayRead(document, who);
    const saved = await saveVersion(write, locks, who, {
      id,
      document,
      content,
      baseVersion,
      comment,
      request: requestOf(who, requestId),
      // A submit lets go by itself, once it is known who may still wait for the file.
      release: !submits,
      objection:
        (submits ? await whyNotMove(write.db, document, who, submitAt) : undefined) ??
        whyNotEdit(document, who) ??
        (await forcedOut(write.db, seat)),
    });
    if (isRefusal(saved)) {
      const noCopy = baseVersion === 0 && saved.code === "stale_version" && !saved.cause;
      const why =
        stated === 0
          ? "Your copy's version is not known."
          : "You have not downloaded this document.";
      const detail = `${why} ${saved.detail}`;
      const refusal = noCopy ? { ...saved, detail, cause: "no_copy" as const } : saved;
      // The file is still on their disk, and must not pass for the next one that they download.
      if (saved.code === "stale_version") await keepAsCopy(write, seat, baseVersion);
      const draft = { documentId: id, document, baseVersion, content };
      return keepRefused(write, who, refusal, draft, settings.draftQuotaBytes);
    }
    const { version } = saved;
    if (saved.repeated) return { version };
    await noteUpload(write, seat, version);
    if (onlyCopy) await forgetDownloads(write, seat, begunAt);
    if (submits)
      await moveStep(write, locks, who, "submitted", { id, version, position: submitAt, comment });
    return { version };
  });
}

export async function autosave(
  call: Call,
  { id, documentId, baseVersion, userId, typedAt }: Query<"autosave"> & { id: string },
  sent: Upload,
) {
  if (userId !== undefined && userId !== asPerson(call.caller).userId) {
    refuse(forbidden("This draft is someone else's."));
  }
  const content = await receiveFor(call, documentId, sent);
  return writeAs(asPerson, call, async (write, who) => {
    const document = await loadDocument(write.db, documentId);
    const draft = { id, documentId, document, baseVersion, content, refusal: null, typedAt };
    unlessRefused(await keepDraft(write, who, draft, call.core.settings.draftQuotaBytes));
    return { id, sha256: content.sha256 };
  });
}

export const download = (
  call: Call,
  input: Query<"download"> & { id: string },
): Promise<Download> =>
  readAs(asPerson, call, async ({ db }, who) => {
    const { journal } = call.core;
    const { id } = input;
    const seat = { documentId: id, personId: who.userId };
    const document = await readable(db, id, who);
    const stored = await findVersion(db, document, input.version);
    const { version } = stored;

    async function note(whole: boolean) {
      if (input.preview) return;
      await writeAs(asPerson, call, async (write) => {
        const latest = await readable(write.db, id, who);
        await noteDownload(write, seat, { version, whole, current: version === latest.version });
        logDownload(write, who, latest, version);
      }).catch(async (error: unknown) => {
        // People can still get their files from a full disk, unless the check-in of an older one
        // would then pass for that of a newer.
        if (!isDatabaseFault(error)) throw error;
        if (version !== document.version && version !== (await lastVersionOf(db, seat)))
          throw error;
      });
    }
    return {
      name: document.name,
      size: Number(stored.size),
      version,
      // After a backup is restored, a version's number can come again with other content.
      etag: `"${version}-${stored.contentId}"`,
      modifiedAt: await modifiedAt(journal.database.committed, id, version),
      bytes: noting(journal, stored, note),
    };
  });

export const downloadDraft = (
  call: Call,
  { id, preview }: Query<"downloadDraft"> & { id: string },
): Promise<Download> =>
  readAs(asPerson, call, async (_, who) => {
    const { draft, read } = await openDraft(call.core.journal, id, who.userId);
    async function note() {
      const { documentId, baseVersion } = draft;
      if (preview || baseVersion === 0n) return;
      await writeAs(asPerson, call, async (write) => {
        const document = await loadDocument(write.db, documentId);
        if (!document || baseVersion > document.version) return;
        await noteCopy(write, { documentId, personId: who.userId }, Number(baseVersion));
      }).catch((error: unknown) => {
        // Getting one's work back from a full disk matters more.
        if (!isDatabaseFault(error)) throw error;
      });
    }
    return {
      name: draft.name,
      size: Number(draft.size),
      // It has no date, since it can change twice in a second.
      etag: `"${draft.sha256}"`,
      bytes: noting(call.core.journal, draft, note, read),
    };
  });
