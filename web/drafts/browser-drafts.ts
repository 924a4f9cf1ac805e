import { del, get, set } from "idb-keyval";
import type { Draft } from "../../client/protocol/index.ts";
import { showLimits } from "../document/kinds.ts";

/** A draft that the server has yet to take. `sha256` is that of what it has instead, or empty. */
export type BrowserDraft = Draft & { base64: string };

const prefixOf = (userId: string) => `doorplate.draft ${document.baseURI} ${userId} `;

/** By storage key, those that the browser had no room for, or is still writing. */
const onlyInMemory = new Map<string, BrowserDraft>();
addEventListener("beforeunload", (event) => {
  if (onlyInMemory.size > 0) event.preventDefault();
});

/** localStorage holds a few MB, so it only lists such a draft, and IndexedDB has the content. */
const isLarge = ({ size }: Draft) => size > 1.5 * showLimits.text;
const contentKeyOf = ({ id, updatedAt }: Draft) => `doorplate.draft ${id} ${updatedAt}`;

function stored(key: string) {
  const json = localStorage.getItem(key);
  return json === null ? undefined : (JSON.parse(json) as BrowserDraft);
}

function dropContent(draft: Draft | undefined) {
  if (draft && isLarge(draft)) del(contentKeyOf(draft)).catch(() => undefined);
}

/** Says whether it will outlive the page. Unless it is large, it is written before this returns. */
export async function putInBrowser(userId: string, draft: BrowserDraft): Promise<boolean> {
  const key = prefixOf(userId) + draft.id;
  onlyInMemory.set(key, draft);
  try {
    if (isLarge(draft)) await set(contentKeyOf(draft), draft.base64);
    // Meanwhile it may have been sent, or typed in.
    if (onlyInMemory.get(key) === draft) {
      const former = stored(key);
      localStorage.setItem(key, JSON.stringify(isLarge(draft) ? { ...draft, base64: "" } : draft));
      onlyInMemory.delete(key);
      dropContent(former);
      return true;
    }
  } catch {
    // There is no room, and it stays in memory.
  }
  dropContent(draft);
  return false;
}

export async function base64Of(draft: BrowserDraft): Promise<string> {
  if (draft.base64 || !isLarge(draft)) return draft.base64;
  const base64 = await get<string>(contentKeyOf(draft));
  if (base64 === undefined)
    throw new Error("This browser no longer has the draft as it was listed.");
  return base64;
}

const read = (key: string) => onlyInMemory.get(key) ?? stored(key);

export const findInBrowser = (userId: string, id: string) => read(prefixOf(userId) + id);

export function allInBrowser(userId: string): BrowserDraft[] {
  const keys = new Set([...Object.keys(localStorage), ...onlyInMemory.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(prefixOf(userId)))
    .flatMap((key) => read(key) ?? []);
}

/** With `updatedAt`, only if nothing has been typed into it since. Says whether it did. */
export function dropFromBrowser(userId: string, id: string, updatedAt?: string): boolean {
  const key = prefixOf(userId) + id;
  if (updatedAt !== undefined && read(key)?.updatedAt !== updatedAt) return false;
  onlyInMemory.delete(key);
  dropContent(stored(key));
  localStorage.removeItem(key);
  return true;
}
