import type { Connection } from "../connection/connection.ts";
import { isRefusal } from "../errors.ts";
import type { Lock } from "../protocol/index.ts";
import { TabMemory } from "../tab-memory.ts";

/** The lock that a token holds, or why it does not. */
export async function fateOf(connection: Connection, fileId: string, token: string) {
  try {
    return (await connection.call("locks.heartbeat", { fileId, token })).lock;
  } catch (error) {
    if (isRefusal(error, "lock_lost")) return error.refusal;
    throw error;
  }
}

/** The tokens that one page of a tab leaves to the next, which may still be in their grace. */
export class Inheritance {
  /** Written only on leaving and erased on arrival, so a duplicated tab finds nothing to resume. */
  readonly #memory: TabMemory<string[]>;
  readonly #fateOf: (token: string) => ReturnType<typeof fateOf>;
  #tokens: string[] = [];

  constructor(connection: Connection, fileId: string) {
    this.#memory = new TabMemory(() => `doorplate tokens ${connection.url} ${fileId}`);
    this.#fateOf = (token) => fateOf(connection, fileId, token);
  }

  get pending(): boolean {
    return this.#tokens.length > 0;
  }

  receive(): void {
    this.#tokens.push(...(this.#memory.take() ?? []));
  }

  /** What this page inherited and has not yet used goes along. */
  bequeath(tokens: string[]): void {
    const all = [...tokens, ...this.#tokens.splice(0)];
    if (all.length > 0) this.#memory.write(all);
  }

  clear(): void {
    this.#tokens = [];
  }

  /** The lock that one of the tokens still holds. */
  async lock(): Promise<Lock | undefined> {
    for (const token of this.#tokens) {
      const fate = await this.#fateOf(token);
      if ("fence" in fate) return fate;
    }
    return undefined;
  }

  /** On a slow computer the grace can run out before the page is back. */
  async reloadedSlowly(): Promise<boolean> {
    const [navigation] = performance.getEntriesByType("navigation");
    if (!navigation || !("type" in navigation) || navigation.type !== "reload") return false;
    const fates = await Promise.all(this.#tokens.map(this.#fateOf));
    return fates.every((fate) => "reason" in fate && fate.reason === "released");
  }
}
