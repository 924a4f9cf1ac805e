import type { Refusal } from "../../../client/protocol/index.ts";
import type { PersonCaller } from "../../accounts/callers.ts";
import type { Prisma } from "../../db/database.ts";
import { isDatabaseFault } from "../../db/faults.ts";
import {
  editable,
  fileOf,
  loadDocument,
  mayRead,
  NO_SUCH_DOCUMENT,
  whyNotEdit,
} from "../../documents/access.ts";
import { receive, type Upload } from "../../content/content.ts";
import { logDownload, noting, type Download } from "../../documents/downloads.ts";
import {
  createLink,
  findLink,
  isHeldThrough,
  LINK_MS,
  lockThrough,
  mayStillBeOpen,
  tokenOf,
  yieldsTo,
  type Link,
} from "../../documents/edit-links.ts";
import { stopSparing } from "../../documents/missed-refreshes.ts";
import { keepRefused, saveVersion } from "../../documents/saving.ts";
import { noteSave } from "../../documents/sittings.ts";
import { findVersion, modifiedAt } from "../../documents/versions.ts";
import type { Write } from "../../journal/write.ts";
import type { LockRow } from "../../locks/record.ts";
import type { FileChange } from "../../locks/rules/file-change.ts";
import { heartbeat } from "../../locks/rules/keep.ts";
import { locked, lossOf, staleVersion } from "../../locks/rules/refusals.ts";
import { release } from "../../locks/rules/release.ts";
import { invalid, isRefusal, refuse } from "../../refusal.ts";
import { digest } from "../../secrets.ts";
import { asPerson } from "../../access/roles.ts";
import { writeAs, type CommandTable } from "../call.ts";
import type { Core } from "../../core/core.ts";
import { saverOf } from "./documents.ts";
import { requireRoom } from "../../locks/quota.ts";

export const editLinkCommands: CommandTable<"documents.link"> = {
  async "documents.link"(call, { id }) {
    const siteUrl = call.core.settings.publicUrl?.href ?? call.reachedAt?.();
    if (siteUrl === undefined) return invalid("Host", "is not an address");
    const link = async (write: Write, who: PersonCaller) =>
      createLink(write, who, await editable(write.db, id, who), siteUrl);
    // A link that nobody has does no harm, so a repeat just makes another.
    return writeAs(asPerson, call, link, (write, who) => ({
      keep: () => null,
      again: () => link(write, who),
    }));
  },
};

// The rest is what an office program does through a link, whose secret is its only credential.

export const openLink = async ({ journal }: Core, secret: string) =>
  findLink(await journal.view(), secret);

/** The link is found again inside the write, so that nothing can end it between check and change. */
const writeThrough = <T>(
  { journal }: Core,
  { secret }: Link,
  work: (write: Write, link: Link) => Promise<T>,
) => journal.write(async (write) => work(write, await findLink(write, secret)));

const applyAs = <T>(
  { locks }: Core,
  write: Write,
  link: Link,
  rule: (file: FileChange, token: string) => T,
) => {
  const token = digest(tokenOf(link));
  return locks.apply(write, { ...fileOf(link.documentId), token }, (file) => rule(file, token));
};

const renew = ({ db, now }: Write, { id }: Link, sitting: Prisma.SittingUpdateInput) =>
  db.editLink.update({
    where: { id },
    data: { expiresAt: now + LINK_MS, sitting: { update: sitting } },
  });

/** A lock as a program is shown it. Only the link that holds it is told the token. */
export interface ShownLock {
  lock: LockRow;
  token?: string;
}

/** A link ends when a backup is restored, so its versions' numbers never come twice. */
const etagOf = (version: number) => `"${version}"`;

export interface LinkedFile extends Download {
  version: number;
  createdAt: number;
  modifiedAt: number;
  /** The person may no longer read the document. */
  closed: boolean;
}

/**
 * The current version, also through an outdated link: that one only reads, and should read along.
 * A former holder to whom the document is closed is told of the version that they had, since
 * LibreOffice uploads nothing, and so leaves no draft, unless it finds the file there.
 */
export async function describeLinked({ journal }: Core, link: Link): Promise<LinkedFile> {
  const db = journal.database.read;
  const document = await loadDocument(db, link.documentId);
  const closed = !mayRead(document, link.caller);
  if (!document || (closed && link.holds === 0)) refuse(NO_SUCH_DOCUMENT);
  const stored = await findVersion(db, document, closed ? link.version : undefined);
  const { version } = stored;
  const note = () =>
    journal
      .write((write) => {
        logDownload(write, link.caller, document, version);
        return Promise.resolve();
      })
      .catch((error: unknown) => {
        // People can still get their files from a full disk.
        if (!isDatabaseFault(error)) throw error;
      });
  return {
    name: link.name,
    size: Number(stored.size),
    version,
    etag: etagOf(version),
    createdAt: Number(document.createdAt),
    modifiedAt: await modifiedAt(journal.database.committed, document.id, version),
    bytes: noting(journal, stored, note),
    closed,
  };
}

export async function readLinked(core: Core, link: Link) {
  const file = await describeLinked(core, link);
  return file.closed ? refuse(NO_SUCH_DOCUMENT) : file;
}

/** The lock that this link holds, or would be refused for. */
export async function lockSeenBy(
  { locks }: Core,
  link: Link,
  { closed }: LinkedFile,
): Promise<ShownLock | undefined> {
  const { records, now } = await locks.read([fileOf(link.documentId)]);
  const [file] = records.values();
  const lock = file?.lock;
  if (closed || !lock || now >= lock.expiresAt) return undefined;
  if (isHeldThrough(lock, link)) return { lock, token: tokenOf(link) };
  return yieldsTo(lock, link) ? undefined : { lock };
}

export interface Terms {
  ttlMs: number;
  via: string;
  /** The time within which the program asks to refresh. It is granted no more than its lock has. */
  refreshMs: number;
  witness: string;
}

const nextRefresh = ({ now }: Write, lock: LockRow, { refreshMs, witness }: Terms) => ({
  fence: lock.fence,
  at: now,
  refreshBy: now + Math.min(refreshMs, lock.ttlMs),
  witness,
});

export const lockLinked = (core: Core, opened: Link, terms: Terms) =>
  writeThrough(core, opened, async (write, link): Promise<ShownLock | Refusal> => {
    await editable(write.db, link.documentId, link.caller);
    await requireRoom(write, fileOf(link.documentId), link.caller.userId);
    const { displaces, hold } = await applyAs(core, write, link, (file) => ({
      displaces: mayStillBeOpen(file, saverOf(link.caller), link),
      hold: lockThrough(file, saverOf(link.caller), link, { ttlMs: terms.ttlMs, via: terms.via }),
    }));
    if (isRefusal(hold)) return hold;
    const holds = link.holds + 1;
    await renew(write, link, {
      holds,
      shared: link.shared || displaces,
      ...nextRefresh(write, hold.lock, terms),
    });
    return { lock: hold.lock, token: tokenOf({ ...link, holds }) };
  });

const keepAlive = (core: Core, write: Write, link: Link) =>
  applyAs(core, write, link, (file, token) => heartbeat(file, saverOf(link.caller), token));

export const refreshLinked = (core: Core, opened: Link, shownTokens: string[], terms: Terms) =>
  writeThrough(core, opened, async (write, link): Promise<ShownLock | Refusal> => {
    const token = tokenOf(link);
    if (!shownTokens.includes(token)) return lossOf("unknown");
    await applyAs(core, write, link, (file, hashed) =>
      stopSparing(file, saverOf(link.caller), hashed, terms.ttlMs),
    );
    const lock = await keepAlive(core, write, link);
    if (isRefusal(lock)) return lock;
    await renew(write, link, nextRefresh(write, lock, terms));
    return { lock, token };
  });

export const unlockLinked = (core: Core, opened: Link, shownTokens: string[]) =>
  writeThrough(core, opened, (write, link) =>
    applyAs(core, write, link, (file, token) =>
      shownTokens.includes(tokenOf(link)) && isHeldThrough(file.lock, link)
        ? { released: release(file, saverOf(link.caller), token) }
        : lossOf("unknown"),
    ),
  );

interface Conditions {
  shownTokens: string[];
  /** Whether the program means to replace the content that has this entity tag. */
  expects: (etag: string) => boolean;
}

/** Judged when the upload has ended. Whatever is refused then is kept as a draft. */
export async function saveLinked(
  core: Core,
  opened: Link,
  { shownTokens, expects }: Conditions,
  sent: Upload,
) {
  const { journal, locks, settings } = core;
  const content = await receive(journal, opened.personId, sent, settings.maxUploadBytes);
  return writeThrough(core, opened, async (write, link) => {
    const { documentId: id, version: baseVersion } = link;
    const who = saverOf(link.caller);
    const document = await loadDocument(write.db, id);
    const token = tokenOf(link);

    const objection = await applyAs(core, write, link, (file) => {
      if (!shownTokens.includes(token)) return file.lock ? locked(file.lock) : lossOf("unknown");
      return expects(etagOf(file.currentVersion)) ? undefined : staleVersion(file);
    }).then((refusal) => whyNotEdit(document, who) ?? refusal);
    const save = { id, document, content, baseVersion, token: digest(token), objection };
    const saved = await saveVersion(write, locks, who, save);
    if (isRefusal(saved)) {
      const draft = { documentId: id, document, baseVersion, content };
      return keepRefused(write, who, saved, draft, settings.draftQuotaBytes);
    }

    const { version } = saved;
    await noteSave(write, { documentId: id, personId: who.userId }, version);
    await keepAlive(core, write, link);
    // A displaced program may be alive after all, and its copy is out of date from here on.
    await renew(write, link, { version, ended: link.ended || link.shared });
    return { etag: etagOf(version) };
  });
}
