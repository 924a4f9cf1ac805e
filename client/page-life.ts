const WAKINGS = ["visibilitychange", "resume", "pageshow", "online"];

/** Follows the browser page's life, and gives the function that stops. */
export function followPage(on: { wake: () => void; leave: () => void }): () => void {
  const following = new AbortController();
  // Capturing at the window also hears the events that are fired at the document.
  const options = { capture: true, signal: following.signal };
  for (const name of WAKINGS) addEventListener(name, on.wake, options);
  addEventListener("pagehide", on.leave, options);
  return () => following.abort();
}

/**
 * Leaves a page's tokens for the next page in this tab. They are stored only on leaving and removed
 * on arrival, so a duplicated tab, which copies sessionStorage, finds none.
 */
export function leaveTokens(key: string, tokens: string[]): void {
  try {
    sessionStorage.setItem(key, tokens.join(" "));
  } catch {
    // Where storage is forbidden, a reload offers "Continue here" instead of resuming.
  }
}

export function takeTokens(key: string): string[] {
  try {
    const tokens = sessionStorage.getItem(key)?.split(" ") ?? [];
    sessionStorage.removeItem(key);
    return tokens;
  } catch {
    return [];
  }
}
