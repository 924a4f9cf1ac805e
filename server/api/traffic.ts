/** The requests that a node is working on, so that it can finish them before it stops. */
export class Traffic {
  readonly #waits = new Set<AbortController>();
  #open = 0;
  #onIdle: (() => void) | undefined;
  draining = false;

  /** Returns the function that says the request is answered. */
  begin() {
    this.#open++;
    return () => {
      if (--this.#open === 0) this.#onIdle?.();
    };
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
