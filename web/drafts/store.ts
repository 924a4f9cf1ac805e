import { fromBase64 } from "@exodus/bytes/base64.js";
import { useQuery } from "@tanstack/react-query";
import { isRefusal, isTemporary } from "../../client/errors.ts";
import type { Body, Draft } from "../../client/protocol/index.ts";
import { usePush } from "../../client/react.ts";
import { call } from "../api/connection.ts";
import { send } from "../api/http.ts";
import { refresh } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { apiUrl } from "../api/urls.ts";
import { write } from "../api/writes.ts";
import { type Bytes, download, fetchBytes } from "../document/content.ts";
import { showLimits } from "../document/kinds.ts";
import {
  allInBrowser,
  base64Of,
  type BrowserDraft,
  dropFromBrowser,
  findInBrowser,
  putInBrowser,
} from "./browser-drafts.ts";
import { isMerge, wasMergedInto } from "./draft-ids.ts";

/** With `base64` while only this browser has it as it stands. */
export type KeptDraft = Draft & { base64?: string };

export type Place = "server" | "browser" | "nowhere";

export const AUTOSAVE_MS = 1500;
/** A draft is sent whole, so one that is larger than any text is sent less often. */
export const autosaveMsFor = (size = 0) => AUTOSAVE_MS * Math.max(1, size / showLimits.text);
/** Until a draft has been in the browser this long, the tab that put it there is busy with it. */
const LEFT_BEHIND_MS = 3000;

const pathOf = (id: string) => `/drafts/${encodeURIComponent(id)}/content`;
const ignore = () => undefined;

const turns = new Map<string, Promise<unknown>>();
/** The drafts that are being saved or discarded, which no list should offer meanwhile. */
const ending = new Set<string>();

/** One request for a draft at a time, or a slow autosave could bring back one that has ended. */
function inTurn<Value>(id: string, action: () => Promise<Value>): Promise<Value> {
  const done = (turns.get(id) ?? Promise.resolve()).then(action);
  const over: Promise<unknown> = done
    .then(ignore, ignore)
    .then(() => turns.get(id) === over && turns.delete(id));
  turns.set(id, over);
  return done;
}

function end<Value>(id: string, action: () => Promise<Value>): Promise<Value> {
  ending.add(id);
  return inTurn(id, action).finally(() => ending.delete(id));
}

/** Gives the digest under which the server knows this content. */
async function upload(userId: string, draft: BrowserDraft) {
  const { id, documentId, baseVersion, updatedAt } = draft;
  const query = { documentId, baseVersion, userId, typedAt: Date.parse(updatedAt) };
  const content = new Blob([await draftBytes(draft)]);
  const { sha256 } = await send<{ sha256: string }>("PUT", apiUrl(pathOf(id), query), content);
  dropFromBrowser(userId, id, updatedAt);
  return sha256;
}

/** Writes to the browser before it returns, so it is safe while the page closes; then uploads. */
export function keepDraft(userId: string, draft: BrowserDraft) {
  const untilSent = putInBrowser(userId, draft).then((put): Place => (put ? "browser" : "nowhere"));
  const sent = inTurn(draft.id, async () => {
    const outdated = (findInBrowser(userId, draft.id) ?? draft).updatedAt !== draft.updatedAt;
    return outdated ? undefined : upload(userId, draft);
  });
  return { untilSent, sha256: sent.catch(ignore) };
}

/**
 * Runs a save after which the server has the draft's content, as a version or as a refusal. Until
 * then the browser has it.
 */
export async function supersedeDraft<Saved>(
  userId: string,
  draft: KeptDraft,
  save: () => Promise<Saved>,
) {
  const { id, documentId, updatedAt } = draft;
  const saved = await end(id, save).catch((error: unknown) => {
    if (isRefusal(error) && error.refusal.draftId) dropFromBrowser(userId, id, updatedAt);
    throw error;
  });
  dropFromBrowser(userId, id, updatedAt);
  if (isMerge(id)) await dropOriginals(userId, id, documentId).catch(ignore);
  return saved;
}

async function dropOriginals(userId: string, mergeId: string, documentId: string) {
  const drafts = await listDrafts(userId, documentId);
  const used = drafts.filter(
    (draft) => draft.base64 === undefined && wasMergedInto(mergeId, draft),
  );
  await Promise.all(used.map((draft) => discardDraft(userId, draft)));
}

const isInBrowser = (draft: KeptDraft): draft is BrowserDraft => draft.base64 !== undefined;

/** Sees to it that the server has the draft as it stands. */
export async function sendDraft(userId: string, draft: KeptDraft) {
  if (isInBrowser(draft)) await inTurn(draft.id, () => upload(userId, draft));
}

/** Makes a draft the next version: under `token`, this person's check-out, or a lock of its own. */
export function saveDraft(userId: string, draft: KeptDraft, how: Omit<Body<"drafts.save">, "id">) {
  return supersedeDraft(userId, draft, async () => {
    const sha256 = isInBrowser(draft) ? await upload(userId, draft) : draft.sha256;
    return write("drafts.save", { ...how, id: draft.id, sha256 });
  });
}

async function discardOnServer(id: string, sha256?: string) {
  await write("drafts.discard", { id, sha256 }).catch((error: unknown) => {
    if (!isRefusal(error, "not_found")) throw error;
  });
}

/** For the tab that types in it, which alone knows all that it holds. */
export function discardOwnDraft(userId: string, id: string) {
  dropFromBrowser(userId, id);
  return end(id, () => discardOnServer(id));
}

/** Only as it was listed. If its tab has typed on since, this throws, and the new words stay. */
export function discardDraft(userId: string, draft: KeptDraft) {
  return end(draft.id, async () => {
    const sentSince = isInBrowser(draft) && !dropFromBrowser(userId, draft.id, draft.updatedAt);
    const sha256 = sentSince ? await upload(userId, draft) : draft.sha256;
    if (sha256) await discardOnServer(draft.id, sha256);
  });
}

/** Newest first. Offline, those that this browser has. */
export async function listDrafts(userId: string, documentId?: string): Promise<KeptDraft[]> {
  // Read first: one that is sent meanwhile is then in one list or both.
  const here = allInBrowser(userId).filter(
    (draft) => !documentId || draft.documentId === documentId,
  );
  const ended = [...ending];
  const { drafts } = await call("drafts.list", { documentId }).catch((error: unknown) => {
    if (isTemporary(error) && here.length > 0) return { drafts: [] };
    throw error;
  });
  const byId = new Map<string, KeptDraft>(drafts.map((draft) => [draft.id, draft]));
  for (const draft of here)
    byId.set(draft.id, { ...draft, sha256: byId.get(draft.id)?.sha256 ?? "" });
  for (const id of [...ended, ...ending]) byId.delete(id);
  return [...byId.values()].sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
}

/** Sends the server whatever was typed while it could not be reached. */
export function sendDrafts(userId: string, { youngToo = true } = {}) {
  const due = allInBrowser(userId).filter(
    ({ id, updatedAt }) =>
      !turns.has(id) && (youngToo || Math.abs(Date.now() - Date.parse(updatedAt)) > LEFT_BEHIND_MS),
  );
  return Promise.allSettled(due.map((draft) => inTurn(draft.id, () => upload(userId, draft))));
}

export function useDrafts(documentId?: string) {
  const { userId } = useSession().person;
  usePush("drafts.changed", () => void refresh("drafts.list"));
  return useQuery({
    queryKey: ["result", "drafts.list", { userId, documentId }],
    async queryFn() {
      await sendDrafts(userId, { youngToo: false });
      return listDrafts(userId, documentId);
    },
    // No push says when another tab has sent its own.
    refetchInterval: ({ state }) => (state.data?.some(isInBrowser) ? LEFT_BEHIND_MS : false),
  });
}

export async function draftBytes(draft: KeptDraft): Promise<Bytes> {
  if (isInBrowser(draft)) return fromBase64(await base64Of(draft));
  return fetchBytes(apiUrl(pathOf(draft.id), { preview: true }));
}

export async function downloadDraft(draft: KeptDraft) {
  const inline =
    isInBrowser(draft) && `data:application/octet-stream;base64,${await base64Of(draft)}`;
  download(inline || apiUrl(pathOf(draft.id)), draft.name);
}
