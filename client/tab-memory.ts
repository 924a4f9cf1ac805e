/** Something that this tab's next page should know. Where storage is forbidden or full, it won't. */
export class TabMemory<Value> {
  readonly #key: () => string;

  constructor(key: () => string) {
    this.#key = key;
  }

  read(): Value | undefined {
    try {
      return (JSON.parse(sessionStorage.getItem(this.#key()) ?? "null") as Value) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Undefined erases. False if the next page will have to do without. */
  write(value: Value | undefined): boolean {
    try {
      if (value === undefined) sessionStorage.removeItem(this.#key());
      else sessionStorage.setItem(this.#key(), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  take(): Value | undefined {
    const value = this.read();
    this.write(undefined);
    return value;
  }
}
