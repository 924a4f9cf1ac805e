import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { useQuery } from "@tanstack/react-query";
import { isRefusal, isTemporary } from "../../client/errors.ts";
import type { Body, Draft } from "../../client/protocol/index.ts";
import { call } from "../api/connection.ts";
import { send } from "../api/http.ts";
import { useSession } from "../api/session.ts";
import { apiUrl } from "../api/urls.ts";
import { type Bytes, download, fetchBytes } from "../document/content.ts";

/** With `base64` while only this browser has it. */
export type KeptDraft = Draft & { base64?: string };
type BrowserDraft = Required<KeptDraft>;

export type Place = "server" | "browser" | "nowhere";

export const AUTOSAVE_MS = 1500;
const prefixOf = (userId: string) => `doorplate.draft ${document.baseURI} ${userId} `;
const pathOf = (id: string) => `/drafts/${encodeURIComponent(id)}/content`;

/** The content that each of this page's drafts should end up with on the server. */
const newest = new Map<string, BrowserDraft>();
/** By storage key, those that the browser had no room for and the server has not got. */
const onlyInMemory = new Map<string, BrowserDraft>();
addEventListener("beforeunload", (event) => {
  if (onlyInMemory.size > 0) event.preventDefault();
});
let queue: Promise<unknown> = Promise.resolve();

/** One at a time, or a slow autosave could bring back a draft that was saved or discarded. */
function inTurn<Value>(action: () => Promise<Value>): Promise<Value> {
  const done = queue.then(action);
  queue = done.catch(() => undefined);
  return done;
}

function inBrowser(userId: string): BrowserDraft[] {
  const theirs = ([key]: [string, unknown]) => key.startsWith(prefixOf(userId));
  const stored = Object.entries<string>(localStorage)
    .filter(theirs)
    .map(([key, json]) => [key, JSON.parse(json) as BrowserDraft] as const);
  return [...new Map([...stored, ...[...onlyInMemory].filter(theirs)]).values()];
}

function erase(key: string) {
  onlyInMemory.delete(key);
  localStorage.removeItem(key);
}

async function upload(userId: string, draft: BrowserDraft) {
  const { id, documentId, baseVersion } = draft;
  const url = apiUrl(pathOf(id), { documentId, baseVersion, userId });
  await send("PUT", url, new Blob([fromBase64(draft.base64)]));
  const key = prefixOf(userId) + id;
  // If this one did not fit, an older one may be stored, and must not be sent after it.
  const superseded = onlyInMemory.has(key)
    ? onlyInMemory.get(key) !== draft
    : localStorage.getItem(key) !== JSON.stringify(draft);
  if (!superseded) erase(key);
}

function forget(userId: string, id: string) {
  newest.delete(id);
  erase(prefixOf(userId) + id);
}

type About = Pick<Draft, "id" | "documentId" | "name" | "baseVersion">;

export function withContent(about: About, bytes: Bytes): BrowserDraft {
  const updatedAt = new Date().toISOString();
  return {
    ...about,
    updatedAt,
    size: bytes.length,
    refusal: null,
    sha256: "",
    base64: toBase64(bytes),
  };
}

/** Writes to the browser before it returns, so it is safe while the page closes; then uploads. */
export function keepDraft(userId: string, draft: BrowserDraft): Promise<Place> {
  newest.set(draft.id, draft);
  const key = prefixOf(userId) + draft.id;
  let place: Place = "browser";
  try {
    localStorage.setItem(key, JSON.stringify(draft));
    onlyInMemory.delete(key);
  } catch {
    onlyInMemory.set(key, draft);
    place = "nowhere";
  }
  return inTurn(async () => {
    if (newest.get(draft.id) !== draft) return place;
    await upload(userId, draft);
    if (newest.get(draft.id) === draft) newest.delete(draft.id);
    return "server" as const;
  }).catch(() => place);
}

/** Runs a save after which the server has the draft's content, as a version or as a refusal. */
export function supersedeDraft<Saved>(userId: string, id: string, save: () => Promise<Saved>) {
  return inTurn(async () => {
    const saved = await save().catch((error: unknown) => {
      if (isRefusal(error) && error.refusal.draftId) forget(userId, id);
      throw error;
    });
    forget(userId, id);
    return saved;
  });
}

/** Makes a draft the next version: under `token`, this person's check-out, or a lock of its own. */
export function saveDraft(userId: string, draft: KeptDraft, how: Omit<Body<"drafts.save">, "id">) {
  const { id, base64 } = draft;
  return supersedeDraft(userId, id, async () => {
    if (base64 !== undefined) await upload(userId, { ...draft, base64 });
    return call("drafts.save", { ...how, id });
  });
}

export function discardDraft(userId: string, id: string) {
  forget(userId, id);
  return inTurn(() => call("drafts.discard", { id })).catch((error: unknown) => {
    if (!isRefusal(error, "not_found")) throw error;
  });
}

/** Newest first. Offline, those that this browser has. */
export async function listDrafts(userId: string, documentId?: string): Promise<KeptDraft[]> {
  // A draft that was discarded a moment ago must not be found.
  await queue;
  const here = inBrowser(userId).filter((draft) => !documentId || draft.documentId === documentId);
  const { drafts } = await call("drafts.list", { documentId }).catch((error: unknown) => {
    if (isTemporary(error) && here.length > 0) return { drafts: [] };
    throw error;
  });
  const byId = new Map([...drafts, ...here].map((draft) => [draft.id, draft]));
  return [...byId.values()].sort((one, other) => other.updatedAt.localeCompare(one.updatedAt));
}

/** Sends the server whatever was typed while it could not be reached. */
export const sendDrafts = (userId: string) =>
  inTurn(() => Promise.allSettled(inBrowser(userId).map((draft) => upload(userId, draft))));

export function useDrafts(documentId?: string) {
  const { userId } = useSession().person;
  return useQuery({
    queryKey: ["result", "drafts.list", { userId, documentId }],
    async queryFn() {
      await sendDrafts(userId);
      return listDrafts(userId, documentId);
    },
  });
}

export async function draftBytes({ id, base64 }: KeptDraft): Promise<Bytes> {
  return base64 === undefined ? fetchBytes(apiUrl(pathOf(id))) : fromBase64(base64);
}

export function downloadDraft({ id, name, base64 }: KeptDraft) {
  const inline = `data:application/octet-stream;base64,${base64 ?? ""}`;
  download(base64 === undefined ? apiUrl(pathOf(id)) : inline, name);
}
