import { isRefusal, isTemporary } from "../../client/errors.ts";
import { pause } from "../../client/patience.ts";
import type { Body, CommandName } from "../../client/protocol/index.ts";
import { randomId } from "../../client/random-id.ts";
import { call, connection } from "./connection.ts";
import { send, type SendOptions } from "./http.ts";
import { showDoubt } from "./notify.ts";
import { OutcomeUnknown } from "./refusals.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

/** A full disk or too high a rate is an answer: nothing was stored. */
const isUnanswered = (error: unknown) => isRefusal(error, "unavailable") && !error.refusal.cause;

/**
 * Repeats a write under one request id until the server says what became of it. What it throws is
 * therefore true: a refusal means "not done", and anything less certain is an OutcomeUnknown.
 */
export async function untilKnown<Result>(
  attempt: (requestId: string) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  // What is never sent has certainly not happened.
  await connection.ready();
  const requestId = randomId();
  let endDoubt: (() => void) | undefined;
  try {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return await attempt(requestId);
      } catch (error) {
        if (endDoubt && isRefusal(error, "unauthenticated")) throw new OutcomeUnknown();
        if (!(endDoubt ? isTemporary(error) : isUnanswered(error))) throw error;
        signal?.throwIfAborted();
        endDoubt ??= showDoubt();
        await pause(pauseMs, signal);
      }
    }
  } finally {
    endDoubt?.();
  }
}

const underWay = new Map<string, Promise<unknown>>();

/** Runs a command that changes something. A double click is one request. */
export function write<Name extends CommandName>(name: Name, body: Body<Name>) {
  const key = JSON.stringify([name, body]);
  const start = () => untilKnown((requestId) => call(name, { ...body, requestId }));
  const done = underWay.get(key) ?? start().finally(() => underWay.delete(key));
  underWay.set(key, done);
  return done as ReturnType<typeof start>;
}

/** Sends a file to a route that takes `Idempotency-Key`. After an abort it may still have arrived. */
export function writeFile<Result>(
  method: "POST" | "PUT",
  url: string,
  content: Blob,
  options: SendOptions = {},
) {
  return untilKnown((requestId) => {
    const headers = { ...options.headers, "idempotency-key": requestId };
    return send<Result>(method, url, content, { ...options, headers });
  }, options.signal);
}
