import type { Draft } from "../../client/protocol/index.ts";

/** A draft that the server has yet to take. `sha256` is that of what it has instead, or empty. */
export type BrowserDraft = Draft & { base64: string };

const prefixOf = (userId: string) => `doorplate.draft ${document.baseURI} ${userId} `;

/** By storage key, those that the browser had no room for. */
const onlyInMemory = new Map<string, string>();
addEventListener("beforeunload", (event) => {
  if (onlyInMemory.size > 0) event.preventDefault();
});

/** Says whether it will outlive the page. */
export function putInBrowser(userId: string, draft: BrowserDraft): boolean {
  const [key, json] = [prefixOf(userId) + draft.id, JSON.stringify(draft)];
  try {
    localStorage.setItem(key, json);
    onlyInMemory.delete(key);
    return true;
  } catch {
    onlyInMemory.set(key, json);
    return false;
  }
}

function read(key: string) {
  const json = onlyInMemory.get(key) ?? localStorage.getItem(key);
  return json === null ? undefined : (JSON.parse(json) as BrowserDraft);
}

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
  localStorage.removeItem(key);
  return true;
}
