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
