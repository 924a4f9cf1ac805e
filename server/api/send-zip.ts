import { once } from "node:events";
import { addAbortSignal, PassThrough, Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { Response } from "express";
import { ZipFile } from "yazl";
import type { ZipEntry } from "../commands/documents/zip.ts";
import { describeFile } from "./send-file.ts";
import { sendBody } from "./transfers.ts";

/** Takes an entry only once the one before has gone. A failure cuts the zip short, so none opens it. */
async function* zipped(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  const ended = new AbortController();
  const { signal } = ended;
  async function feed() {
    for await (const { path, modifiedAt, file } of entries) {
      signal.throwIfAborted();
      if (output.writableNeedDrain) await once(output, "drain", { signal });
      const mtime = new Date(modifiedAt);
      if (file) {
        const bytes = addAbortSignal(signal, Readable.from(file.bytes, { objectMode: false }));
        // Office files, PDFs and pictures are compressed already.
        zip.addReadStream(bytes, path, { mtime, size: file.size, compress: false });
        await finished(bytes);
      } else zip.addEmptyDirectory(path, { mtime });
    }
    zip.end();
  }
  const fail = (error: unknown) => output.destroy(error as Error);
  zip.on("error", fail);
  feed().catch(fail);
  try {
    yield* output;
  } finally {
    ended.abort();
  }
}

export async function sendZip(
  response: Response,
  { name, entries }: { name: string; entries: AsyncIterable<ZipEntry> },
) {
  describeFile(response, name);
  if (response.req.method === "HEAD") response.end();
  else await sendBody(response, zipped(entries));
}
