import type { Body, CommandName } from "../../client/protocol/index.ts";
import { doubts, untilAnswered } from "../../client/connection/until-answered.ts";
import { call, connection } from "./connection.ts";
import { send, type SendOptions } from "./http.ts";
import { showDoubt } from "./notify.ts";
import { FileChanged, OutcomeUnknown } from "./refusals.ts";

doubts.add(showDoubt);

/** Every write from a page goes through this, so that a lost reply is never called a failure. */
export const untilKnown = <Result>(
  attempt: (requestId: string) => Promise<Result>,
  signal?: AbortSignal,
) => untilAnswered(connection, attempt, signal);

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
  let sent = false;
  return untilKnown(async (requestId) => {
    // A browser will not read a file that has changed since it was chosen, and blames the network.
    await content
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw sent ? new OutcomeUnknown() : new FileChanged();
      });
    sent = true;
    const headers = { ...options.headers, "idempotency-key": requestId };
    return send<Result>(method, url, content, { ...options, headers });
  }, options.signal);
}
