/** A set of callbacks. One that throws is reported as uncaught, and the rest are still told. */
export class Listeners<Value = void> {
  readonly #entries = new Set<{ listener: (value: Value) => void }>();

  get size(): number {
    return this.#entries.size;
  }

  /** Gives the function that removes it again. */
  add(listener: (value: Value) => void): () => void {
    const entry = { listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  tell(value: Value): void {
    for (const entry of [...this.#entries]) {
      try {
        if (this.#entries.has(entry)) entry.listener(value);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
