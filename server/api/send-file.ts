import contentDisposition from "content-disposition";
import type { Response } from "express";
import { lookup } from "mime-types";
import type { Download } from "../documents/downloads.ts";
import { invalid } from "../refusal.ts";
import { httpDate, partAsked, unmetCondition } from "./conditions.ts";
import { sendRefusal } from "./http-call.ts";
import { sendBody } from "./transfers.ts";

/** So that no browser will run it: as an attachment, sandboxed, and never as code. */
export function describeFile(response: Response, name: string, length?: number) {
  const type = lookup(name);
  response.setHeader(
    "Content-Type",
    type && !/html|script|css/.test(type) ? type : "application/octet-stream",
  );
  if (length !== undefined) response.setHeader("Content-Length", length);
  // With an ASCII fallback, because Node garbles a Latin-1 one that follows a Content-Length.
  const fallback = name.replace(/[^ -~]|%/g, "_");
  response.setHeader("Content-Disposition", contentDisposition(name, { fallback }));
  response.setHeader("Content-Security-Policy", "sandbox; default-src 'none'");
}

/** Sends a file, the part of it that is asked for, or word that the caller has it already. */
export async function sendFile(response: Response, file: Download) {
  const { req: request } = response;
  const { size } = file;
  response.set({ ETag: file.etag, "Accept-Ranges": "bytes" });
  if (file.modifiedAt !== undefined) response.set("Last-Modified", httpDate(file.modifiedAt));
  if (file.version !== undefined) response.setHeader("Doorplate-Version", file.version);

  const unmet = unmetCondition(request, file);
  if (unmet === "If-None-Match" || unmet === "If-Modified-Since") {
    response.status(304).end();
    return;
  }
  if (unmet) {
    sendRefusal(response, invalid(unmet, "the file has changed", "changed"), 412);
    return;
  }

  const part = partAsked(request, file);
  if (part === "beyond the end") {
    response.set("Content-Range", `bytes */${size}`);
    sendRefusal(response, invalid("Range", `the file has ${size} bytes`), 416);
    return;
  }
  const { start, end } = part ?? { start: 0, end: size };
  const body = request.method === "HEAD" ? undefined : await begun(file.bytes({ start, end }));
  if (part) response.status(206).set("Content-Range", `bytes ${start}-${end - 1}/${size}`);
  describeFile(response, file.name, end - start);
  if (body) await sendBody(response, body);
  else response.end();
}

/** Waits for the first piece, so that a store that is away or has lost the file gets a proper refusal. */
async function begun(bytes: AsyncIterable<Uint8Array>): Promise<AsyncIterable<Uint8Array>> {
  const pieces = bytes[Symbol.asyncIterator]();
  const early = [await pieces.next()];
  return {
    [Symbol.asyncIterator]: () => ({
      next: async () => early.pop() ?? pieces.next(),
      return: pieces.return?.bind(pieces),
    }),
  };
}
