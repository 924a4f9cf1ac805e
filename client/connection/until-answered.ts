import type { Connection } from "./connection.ts";
import { isRefusal, isTemporary } from "../errors.ts";
import { Listeners } from "../listeners.ts";
import { pause } from "./patience.ts";
import { randomId } from "../random-id.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

/** A write that may or may not have been done, and can no longer be asked about. */
export class OutcomeUnknown extends Error {}

/** Told how many writes are being repeated for want of an answer, whenever that changes. */
export const doubts = new Listeners<number>();
let doubted = 0;

/** A full disk or too high a rate is an answer: nothing was stored. */
const isUnanswered = (error: unknown) => isRefusal(error, "unavailable") && !error.refusal.cause;

/**
 * Repeats a write under one request id until the server says what became of it. What it throws is
 * therefore true: a refusal means "not done", and anything less certain is an OutcomeUnknown.
 */
export async function untilAnswered<Result>(
  connection: Connection,
  attempt: (requestId: string) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  // What is never sent has certainly not happened.
  await connection.ready();
  const requestId = randomId();
  let inDoubt = false;
  try {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await attempt(requestId);
      } catch (error) {
        if (!inDoubt && !isUnanswered(error)) throw error;
        if (isRefusal(error, "unauthenticated") || connection.status === "closed") {
          throw new OutcomeUnknown("No answer came, so this may have been done.", { cause: error });
        }
        if (!isTemporary(error)) throw error;
        signal?.throwIfAborted();
        if (!inDoubt) doubts.tell(++doubted);
        inDoubt = true;
        await pause(pauseMs, signal);
      }
    }
  } finally {
    if (inDoubt) doubts.tell(--doubted);
  }
}
