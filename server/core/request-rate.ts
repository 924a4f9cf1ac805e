import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { limits } from "../../client/protocol/limits.ts";
import { nameOfCaller, type Caller } from "../accounts/callers.ts";
import { rateLimited, refuse } from "../refusal.ts";

/** Stops a runaway script from crowding out everyone else. Counted on each node. */
export class RequestRate {
  /** One limiter for each rate in use. */
  readonly #limiters = new Map<number, RateLimiterMemory>();

  async count(caller: Caller) {
    const points = caller.type === "app" ? caller.app.requestsPerSecond : limits.requestsPerSecond;
    if (points === null) return;
    const limiter = this.#limiters.get(points) ?? new RateLimiterMemory({ points, duration: 1 });
    this.#limiters.set(points, limiter);
    try {
      await limiter.consume(nameOfCaller(caller));
    } catch (state) {
      if (!(state instanceof RateLimiterRes)) throw state;
      refuse(rateLimited(`More than ${points} requests in a second.`, state.msBeforeNext));
    }
  }
}
