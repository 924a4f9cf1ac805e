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

interface Repeating {
  signal?: AbortSignal;
  /** Whether this failure of a repeat means that no answer can come any more. */
  cannotAsk?: (error: unknown) => boolean;
}

/**
 * Repeats a write that is safe to repeat until the server says what became of it. What it throws is
 * therefore true: a refusal means "not done", and anything less certain is an OutcomeUnknown.
 */
export async function repeatWhileInDoubt<Result>(
  attempt: () => Promise<Result>,
  { signal, cannotAsk }: Repeating,
): Promise<Result> {
  let inDoubt = false;
  try {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!inDoubt && !isUnanswered(error)) throw error;
        if (cannotAsk?.(error)) {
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

/** The same for any write of a signed-in caller, which one request id makes safe to repeat. */
export async function untilAnswered<Result>(
  connection: Connection,
  attempt: (requestId: string) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  // What is never sent has certainly not happened.
  await connection.ready();
  const requestId = randomId();
  return repeatWhileInDoubt(() => attempt(requestId), {
    signal,
    cannotAsk: (error) => isRefusal(error, "unauthenticated") || connection.status === "closed",
  });
}
