import { nameOfCaller, type Caller } from "../accounts/callers.ts";
import { ACCOUNTS } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import { MEMORY_MS } from "../locks/rules/file-change.ts";
import { isRefusal } from "../refusal.ts";
import { digest } from "../secrets.ts";

/** For a result that holds a secret, which no receipt may. */
export interface Reissue<Result, Kept> {
  /** What is stored in place of the result. */
  keep(result: Result): Kept;
  /** Answers the repeat, with a fresh secret in place of the one that was lost. */
  again(kept: Kept): Promise<Result>;
}

// A quick digest of a password could be guessed from a backup.
const withoutPasswords = (name: string, value: unknown) =>
  /password$/i.test(name) ? undefined : value;

/** A request that its caller may repeat. The same id on another command or input is another request. */
export class Repeatable {
  readonly #name: string;
  #writes = 0;

  constructor(caller: Caller, command: string, requestId: string, input: object) {
    this.#name = JSON.stringify(
      [nameOfCaller(caller), command, requestId, input],
      withoutPasswords,
    );
  }

  /**
   * Does `work`, or gives what it gave before. The receipt is stored by the same write, so there is
   * never one without the other. A request of several writes has a receipt for each.
   */
  async once<Result, Kept>(
    { db, now }: Write,
    work: () => Promise<Result>,
    reissue?: Reissue<Result, Kept>,
  ): Promise<Result> {
    const key = { space: ACCOUNTS, fileId: "", request: digest(`${this.#writes++} ${this.#name}`) };
    const receipt = await db.receipt.findUnique({ where: { space_fileId_request: key } });
    if (receipt) {
      const { kept } = JSON.parse(receipt.answer ?? "{}") as { kept: unknown };
      return reissue ? reissue.again(kept as Kept) : (kept as Result);
    }
    const result = await work();
    if (!isRefusal(result)) {
      const answer = JSON.stringify({ kept: reissue ? reissue.keep(result) : result });
      await db.receipt.create({ data: { ...key, answer, version: 0, forgetAt: now + MEMORY_MS } });
    }
    return result;
  }
}
