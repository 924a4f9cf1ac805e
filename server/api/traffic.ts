import type { Request } from "express";

/** What a holder needs to keep its lock and finish with it. */
const HOLDERS_COMMANDS = new Set([
  ...["locks.heartbeat", "locks.commit", "locks.release"],
  ...["dav.refresh", "dav.put", "dav.unlock"],
  // LibreOffice uploads nothing unless it finds the file there.
  ...["dav.options", "dav.head", "dav.propfind"],
  // Collabora refreshes by locking again, so a new lock cannot be told apart here.
  "wopi.post",
  // On a drive, these are steps of a save.
  ...["dav.move", "dav.delete", "dav.proppatch"],
]);

/** WebDAV's heartbeat is a LOCK with no body. */
export const isRefresh = ({ method, headers }: Request) =>
  method === "LOCK" && !Number(headers["content-length"]) && !headers["transfer-encoding"];

/** The name by which `admits` knows an HTTP request. */
export function commandOf(request: Request) {
  const { path, method } = request;
  if (path.startsWith("/wopi/")) return `wopi.${method.toLowerCase()}`;
  if (!path.startsWith("/dav/")) return path.replace("/api/v1/", "").replace("/", ".");
  return isRefresh(request) ? "dav.refresh" : `dav.${method.toLowerCase()}`;
}

/** The requests that a node is working on, so that it can finish them before it stops. */
export class Traffic {
  readonly #waits = new Set<AbortController>();
  #open = 0;
  #openFromBeforeDrain = 0;
  #onIdle: (() => void) | undefined;
  draining = false;

  /** Returns the function that says the request is answered. */
  begin() {
    const beforeDrain = Number(!this.draining);
    this.#open++;
    this.#openFromBeforeDrain += beforeDrain;
    return () => {
      this.#openFromBeforeDrain -= beforeDrain;
      if (--this.#open === 0) this.#onIdle?.();
    };
  }

  /**
   * One slow upload can keep a node draining for longer than a lease, while a proxy goes on sending
   * it holders. So they are served until what was open before has ended.
   */
  admits(command: string) {
    return !this.draining || (this.#openFromBeforeDrain > 0 && HOLDERS_COMMANDS.has(command));
  }

  /** For a caller who may wait. It is aborted by a drain, and must be aborted when they have gone. */
  newWait() {
    const wait = new AbortController();
    if (this.draining) wait.abort();
    else this.#waits.add(wait);
    wait.signal.addEventListener("abort", () => this.#waits.delete(wait));
    return wait;
  }

  /** Cuts the waits short, and resolves when every other request is answered or the time is up. */
  async drain(timeoutMs: number) {
    this.draining = true;
    for (const wait of this.#waits) wait.abort();
    if (this.#open === 0) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      timer = setTimeout(resolve, timeoutMs);
    });
    clearTimeout(timer);
  }
}
