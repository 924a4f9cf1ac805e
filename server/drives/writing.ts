// Content that arrives at a path, by whichever method: a version, a new document, or scratch.
import type { Refusal } from "../../client/protocol/index.ts";
import { may } from "../access/may.ts";
import { attach, noBytes, type Received } from "../content/content.ts";
import { createDocuments } from "../documents/creating.ts";
import { mayHaveWork } from "../documents/drafts.ts";
import { editable } from "../documents/permission.ts";
import type { Terms } from "../documents/program-locks.ts";
import { loadDocument } from "../documents/rows.ts";
import { save } from "../documents/saving.ts";
import { noteSave } from "../documents/sittings.ts";
import { findVersion } from "../documents/versions.ts";
import { heartbeat } from "../locks/rules/keep.ts";
import { forbidden, invalid, isRefusal, refuse, unlessRefused } from "../refusal.ts";
import { newId } from "../secrets.ts";
import { UNCONDITIONAL, type Act, type Asked } from "./act.ts";
import { keepWork, tell } from "./keeping.ts";
import { hold, newToken, opened, ownLock, scratchToken, whyUnmet } from "./locking.ts";
import { baseOf, isOfAProgram, judgeNewFile, looksTemporary } from "./recognise.ts";
import * as scratch from "./scratch.ts";
import { BRIEF_MS, changeEntry, LITTER_MS, putEntry, removeEntry, STEP_MS } from "./scratch.ts";
import * as sittings from "./sittings.ts";
import { KEPT_MS, note, sittingAt, type Sitting } from "./sittings.ts";
import {
  folderFor,
  keyOfPath,
  legalName,
  NO_PARENT,
  NOTHING_HERE,
  placed,
  targetOf,
} from "./tree.ts";
import type { Placed, Spot } from "./tree.ts";

export const IS_A_FOLDER = invalid("method", "this is a folder");

/** What was true when an upload began. A read made while it runs is not what is being sent. */
export interface Begun {
  documentId?: string;
  base?: number;
}

/** The device means another document, which has since lost this name. */
async function meansAnother(act: Act, spot: Spot, sitting: Sitting) {
  if (sitting.version > 0 || spot.path.length === 0) return false;
  const meant = await sittings.knownAt(act, spot);
  return meant !== undefined && meant.documentId !== sitting.documentId;
}

async function baseAt(act: Act, spot: Spot, sitting: Sitting) {
  if (await meansAnother(act, spot, sitting)) return 0;
  return Math.min(baseOf(sitting, sitting.open, sitting.current), spot.entry?.version ?? Infinity);
}

const noteUnsaved = (act: Act, spot: Spot, sitting: Sitting) =>
  note(act, sitting, {
    keptUntil: act.now + KEPT_MS,
    ...(!sitting.path && sittings.knownAs(spot)),
  });

/** From here until a save succeeds, nothing that this device sends deletes the document. */
export async function guard(act: Act, spot: Spot): Promise<Begun> {
  const { entry } = spot;
  const document = targetOf(spot);
  if (entry?.kind === "empty" && !document) changeEntry(act, entry, { dueAt: act.now + KEPT_MS });
  if (!document) return {};
  if (entry) changeEntry(act, entry, { fate: "drop", dueAt: act.now + STEP_MS });
  const sitting = await sittingAt(act, document.id);
  noteUnsaved(act, spot, sitting);
  return { documentId: document.id, base: await baseAt(act, spot, sitting) };
}

interface How extends Partial<Asked> {
  begun?: Begun;
  /** A program renames its temporary file with that file's token, or none. */
  byRename?: boolean;
  objection?: Refusal;
}

const lockAgainst = (act: Act, sitting: Sitting, { byRename, tokens = [] }: How) =>
  sittings.lockInTheWay(act, sitting, { tokens: byRename ? [String(sitting.token)] : tokens }) ??
  sitting.forcedOut;

/** davfs2 uploads a file each time that it is closed, even unchanged, and any client does so after a lost reply. */
async function isRepeat(act: Act, sitting: Sitting, { sha256, size }: Received) {
  const { source, who, now } = act;
  const document = await loadDocument(source, sitting.documentId);
  if (document?.size !== size || !may(who.principals, document).edit) return false;
  const justSaved = document.savedById === who.userId && document.savedAt > now - STEP_MS;
  if (!(justSaved || sitting.holding) || sitting.version !== document.version) return false;
  return (await scratch.contentOf(act, await findVersion(source, document))).sha256 === sha256;
}

/** One new version, or else a draft. Either way the document is back under its name. */
export async function land(act: Act, spot: Spot, id: string, content: Received, how: How) {
  const { write, who, now } = act;
  const asked = { ...UNCONDITIONAL, ...how };
  const sitting = await sittingAt(act, id);
  const { begun } = how;
  const atStart = begun ? (begun.documentId === id ? Number(begun.base) : 0) : Infinity;
  const baseVersion = Math.min(await baseAt(act, spot, sitting), atStart);
  const objection =
    how.objection ?? (await whyUnmet(act, spot, asked)) ?? lockAgainst(act, sitting, how);
  const token = sitting.holding ? sittings.secretOf(act, sitting) : undefined;
  const terms = { id, content, baseVersion, token, objection: () => objection };
  const repeats =
    !objection && baseVersion === sitting.current && (await isRepeat(act, sitting, content));
  const saved = repeats ? { version: baseVersion } : await save(act, write, who, terms);
  removeEntry(act, spot.entry);
  if (isRefusal(saved)) {
    noteUnsaved(act, spot, sitting);
    tell(act, { id, name: spot.name }, saved.draftId, saved);
    return saved;
  }
  const { version } = saved;
  if (sitting.holding) await sittings.applyAt(act, sitting, heartbeat);
  sitting.current = version;
  const pinned = sitting.open ? version : sitting.pinned;
  await sittings.noteContact(act, spot, sitting, { version, pinned, keptUntil: null });
  for (const entry of await scratch.entriesOf(act, id)) {
    if (entry.kind !== "aside") continue;
    // Under a name of a person's choosing, the version before is meant to stay as a file.
    const stays = !looksTemporary(entry.name) && entry.fate === "publish";
    changeEntry(
      act,
      entry,
      stays ? { kind: "old", dueAt: now + STEP_MS } : { kind: "old", fate: "drop" },
    );
  }
  return {};
}

export async function create(act: Act, spot: Placed, content: Received, terms?: Terms) {
  const { write, locks, who } = act;
  const folderId = (await folderFor(act, spot.parent)) ?? undefined;
  const asked = { name: legalName(spot.name), folderId, content };
  for (const made of await createDocuments(write, locks, who, [asked])) {
    await act.names.claim(spot.parent.place, made);
    await noteSave(write, { documentId: made.id, personId: who.userId }, made.version);
    const sitting = await sittingAt(act, made.id);
    await sittings.noteContact(act, spot, sitting, { version: made.version });
    const token = spot.entry?.token;
    if (token && terms) unlessRefused(await hold(act, sitting, { token, lockOwner: null, terms }));
  }
  removeEntry(act, spot.entry);
  return {};
}

/** Keeps a file as scratch, if that is what it is. */
async function putScratch(act: Act, spot: Placed, content: Received) {
  const { name, parent, entry: former } = spot;
  const { size } = content;
  const beside = looksTemporary(name) ? await sittings.workBeside(act, spot) : undefined;
  const documentId = beside?.documentId ?? former?.documentId ?? parent.entry?.documentId ?? null;
  const document = documentId ? await loadDocument(act.source, documentId) : undefined;
  // In a step that stops their saves, a folder's editors may still have the document open.
  const works =
    beside &&
    (may(act.who.principals, document).arrange ||
      (await mayHaveWork(act.source, beside.documentId, document, act.who)));
  const interest = works ? sittings.interestIn(act, beside) : undefined;
  const verdict = judgeNewFile({ name, size, interest, inTemporaryFolder: Boolean(parent.entry) });
  if (!verdict) return undefined;
  if (verdict.kind === "file" && !interest) await folderFor(act, parent);
  await scratch.makeRoom(act, size);
  const isWork = verdict.fate !== "drop";
  // An owner file that is written again much later is that of a new opening.
  const goesOn = former && former.at > act.now - STEP_MS;
  const forMs = { drop: LITTER_MS, draft: STEP_MS, publish: scratch.GLANCE_MS };
  const entry = await putEntry(act, forMs[verdict.fate], {
    ...verdict,
    ...(size > 0 && (await attach(act.write, content))),
    place: parent.place,
    name,
    id: goesOn ? former.id : newId(),
    documentId: isWork ? documentId : null,
    version: beside ? baseOf(beside, beside.open, beside.current) : (parent.entry?.version ?? 0),
  });
  if (entry.kind === "owner" && !goesOn) {
    await sittings.pinByOwner(act, spot, entry);
    for (const row of await sittings.pinnedBy(act, spot, entry)) await opened(act, row.documentId);
  }
  return entry;
}

/** Stands in until the content comes. If none does, the file was meant to be empty, or its program died. */
async function putEmpty(
  act: Act,
  spot: Placed,
  fate: scratch.Fate,
  forMs: number,
  token?: string | null,
) {
  const { name, parent, entry } = spot;
  const document = targetOf(spot);
  if (!document) await folderFor(act, parent);
  const known = entry?.kind === "gone" || entry?.kind === "empty" ? entry : undefined;
  const { documentId, version } = known ?? { documentId: document?.id, version: document?.version };
  await scratch.makeRoom(act, 0);
  await putEntry(act, forMs, {
    ...{ place: parent.place, name: document ? name : legalName(name), kind: "empty", fate },
    ...{ documentId: documentId ?? null, version: version ?? 0, token: token ?? null },
  });
  return {};
}

async function documentMeant(act: Act, spot: Spot, { tokens }: Asked, size: number) {
  const shown = spot.parent ? undefined : await sittings.shownAt(act, spot, tokens);
  const known = shown ?? (await sittings.knownAt(act, spot));
  const sitting = known ?? (spot.parent ? undefined : await sittings.workBeside(act, spot));
  if (!sitting) return undefined;
  const { documentId, version } = sitting;
  const document = await loadDocument(act.source, documentId);
  if (!(await mayHaveWork(act.source, documentId, document, act.who))) return undefined;
  if (known && tokens.includes(String(sitting.token))) return { documentId, version, isIt: true };
  // Made anew, it would be open to others than the document is.
  const closed = document && !document.inBin && !may(act.who.principals, document).read;
  const verdict = judgeNewFile({
    name: spot.name,
    size,
    interest: "open",
    inTemporaryFolder: false,
  });
  const isWork = verdict ? verdict.fate !== "drop" : known !== undefined;
  return isWork && (closed || !spot.parent) ? { documentId, version, isIt: false } : undefined;
}

/** The work that a device still sends for a document that it can no longer find at this path. */
export async function strayFor(act: Act, spot: Spot, asked: Asked, size = 1) {
  if (size === 0) return undefined;
  const meant = await documentMeant(act, spot, asked, size);
  if (meant ?? spot.parent) return meant;
  // A name shows that it is a save, but not of which document, so its draft stands by itself.
  const isSave = isOfAProgram(spot.name) || (await sittings.knowsName(act, spot));
  return isSave ? { documentId: keyOfPath(spot.path), version: 0, isIt: false } : undefined;
}

export async function put(
  act: Act,
  spot: Spot,
  content: Received,
  how: How,
): Promise<object | Refusal> {
  if (spot.directory) refuse(IS_A_FOLDER);
  const asked = { ...UNCONDITIONAL, ...how };
  const { entry } = spot;
  const document = targetOf(spot);
  const waits = content.size === 0 && asked.emptyFirst !== "never";
  if (document && !waits) return land(act, spot, document.id, content, how);

  const stray = !document && !entry && (await strayFor(act, spot, asked, content.size));
  if (stray && stray.isIt)
    return land(act, spot, stray.documentId, content, { ...how, begun: undefined });
  if (stray) {
    const refusal = spot.parent ? NOTHING_HERE : NO_PARENT;
    const { documentId, version } = stray;
    const work = { id: documentId, documentId, version, name: spot.name };
    return { ...refusal, draftId: await keepWork(act, work, content, NOTHING_HERE) };
  }

  const here = placed(spot);
  const ofScratch = !document && entry?.kind !== "empty";
  // A program may show its document's token at a temporary name, and that save must reach its draft.
  if (ofScratch && (await putScratch(act, here, content))) return {};
  const unmet = await whyUnmet(act, spot, asked);
  if (unmet && (waits || entry?.kind !== "empty")) return unmet;
  if (!waits) return create(act, here, content, asked.terms);
  const waitMs = entry?.token ? Math.max(entry.dueAt - act.now, STEP_MS) : STEP_MS;
  if (!document) {
    const token = entry?.token;
    return putEmpty(act, here, token ? "drop" : "publish", token ? waitMs : BRIEF_MS, token);
  }

  await editable(act.write, document.id, act.who);
  const sitting = await sittingAt(act, document.id);
  const refusal = how.objection ?? lockAgainst(act, sitting, how);
  if (refusal) {
    await guard(act, spot);
    return refusal;
  }
  note(act, sitting, { keptUntil: null });
  if (sitting.holding)
    return putEmpty(act, here, "drop", sitting.lock?.ttlMs ?? waitMs, sitting.token);
  const drops = asked.emptyFirst === "always" || (await meansAnother(act, spot, sitting));
  return putEmpty(act, here, drops ? "drop" : "publish", BRIEF_MS);
}

export async function lock(act: Act, spot: Placed, lockOwner: string, terms: Terms) {
  if (spot.directory) refuse(forbidden("A folder cannot be locked."));
  const { entry } = spot;
  const document = targetOf(spot);
  const token = newToken();
  if (!document) {
    const made = entry ? undefined : await putScratch(act, spot, noBytes());
    // davfs2 renames a temporary file without ever having sent it.
    if (made?.kind === "file")
      changeEntry(act, made, { kind: "temp", fate: "draft", dueAt: act.now + STEP_MS });
    if (made ?? (entry && entry.kind !== "empty")) return ownLock(act, scratchToken(), terms);
    await putEmpty(act, spot, "drop", terms.ttlMs, token);
    return ownLock(act, token, terms);
  }
  const sitting = await sittingAt(act, document.id);
  const held = await hold(act, sitting, { token, lockOwner, terms });
  if (!isRefusal(held)) {
    note(act, sitting, sittings.knownAs(spot));
    if (entry) await putEmpty(act, spot, "drop", terms.ttlMs, token);
  } else if (entry) {
    // Refused this in the middle of a save, Office deletes the file.
    await guard(act, spot);
    removeEntry(act, entry);
  }
  return held;
}
