import { RateLimiterMemory } from "rate-limiter-flexible";
import { limits } from "../../client/protocol/limits.ts";
import { rateLimited, refuse, unavailable } from "../refusal.ts";

const WINDOW_S = 15 * 60;

const guessCounter = (points: number) => new RateLimiterMemory({ points, duration: WINDOW_S });

interface Target {
  id: string;
  passwordHash?: string | null;
}

/**
 * Counts wrong passwords, on each node. Right ones are free, so a whole office can sign in from
 * behind one address, and one address's guesses do not shut a person out of every other.
 */
export class SignInGuard {
  readonly #byNameAndAddress = guessCounter(limits.guessesPerNameAndAddress);
  readonly #byName = guessCounter(limits.guessesPerName);
  readonly #byAddress = guessCounter(limits.guessesPerAddress);
  readonly #lastTry = new Map<string, Promise<unknown>>();
  #hashing = 0;

  /** Tries for one name run one at a time, or a burst would all pass before the first was counted. */
  async attempt(target: Target, address: string, check: () => Promise<boolean>): Promise<boolean> {
    // Guesses count against one password, so a new one starts afresh with no word between nodes.
    const name = `${target.id} ${target.passwordHash ?? ""}`;
    if (this.#hashing >= limits.openSignIns) refuse(unavailable("Too many people are signing in."));
    this.#hashing++;
    const mine = (this.#lastTry.get(name) ?? Promise.resolve()).then(() =>
      this.#count(name, address, check),
    );
    const ended = mine.catch(() => undefined);
    this.#lastTry.set(name, ended);
    await ended;
    this.#hashing--;
    if (this.#lastTry.get(name) === ended) this.#lastTry.delete(name);
    return mine;
  }

  async #count(name: string, address: string, check: () => Promise<boolean>) {
    const pair = `${address} ${name}`;
    const counters = [
      [this.#byNameAndAddress, pair],
      [this.#byName, name],
      [this.#byAddress, address],
    ] as const;
    for (const [limiter, key] of counters) {
      const state = await limiter.get(key);
      if (state?.remainingPoints === 0)
        refuse(rateLimited("Too many wrong passwords.", state.msBeforeNext));
    }
    const right = await check();
    if (right) await this.#byNameAndAddress.delete(pair);
    else for (const [limiter, key] of counters) await limiter.penalty(key);
    return right;
  }
}
