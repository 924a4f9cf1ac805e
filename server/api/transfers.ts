// Bodies of any length, in and out. Only the time spent waiting for the other end counts as a stall.
import { pipeline } from "node:stream/promises";
import type { Request, Response } from "express";
import { limits } from "../../client/protocol/limits.ts";
import type { Upload } from "../content/content.ts";
import { invalid, refuse } from "../refusal.ts";

/** Lends a request's body to a command. Whatever that does not keep is gone before its answer. */
export async function withUpload<T>(request: Request, command: (sent: Upload) => Promise<T>) {
  const { "content-length": length, "content-encoding": encoding = "identity" } = request.headers;
  // Either would be stored with its wrapping on, and come back as a file that nothing opens.
  if (encoding !== "identity")
    refuse(invalid("Content-Encoding", "send the file's bytes as they are"));
  if (request.is("multipart/form-data"))
    refuse(invalid("Content-Type", "send the file itself, not a form"));
  const { socket } = request;
  async function* bytes() {
    try {
      socket.setTimeout(limits.stallMs);
      // Left open at a refusal, so that the refusal can still be sent.
      for await (const piece of request.iterator({ destroyOnReturn: false })) {
        socket.setTimeout(0);
        yield piece as Uint8Array;
        socket.setTimeout(limits.stallMs);
      }
    } catch {
      refuse(invalid("body", "the upload was cut off"));
    } finally {
      socket.setTimeout(0);
      request.resume();
    }
  }
  const deferred: (() => Promise<void>)[] = [];
  try {
    return await command({
      bytes: bytes(),
      length: length === undefined ? undefined : Number(length),
      defer: (cleanUp) => deferred.push(cleanUp),
    });
  } finally {
    for (const cleanUp of deferred) await cleanUp();
  }
}

export function sendBody(response: Response, body: AsyncIterable<Uint8Array | string>) {
  const { socket } = response.req;
  async function* watched() {
    for await (const piece of body) {
      socket.setTimeout(limits.stallMs);
      yield piece;
      socket.setTimeout(0);
    }
    socket.setTimeout(limits.stallMs);
  }
  // The connection's next request may be a wait of hours.
  return pipeline(
    watched(),
    response.prependOnceListener("finish", () => socket.setTimeout(0)),
  );
}
