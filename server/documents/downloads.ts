import type { Someone } from "../../client/protocol/index.ts";
import { logAccount } from "../accounts/account-log.ts";
import type { Write } from "../journal/write.ts";
import {
  readContent,
  type Contents,
  type ReadSpan,
  type Span,
  type Stored,
} from "../content/content.ts";

/** What tells one content of an address from another. */
export interface Validators {
  /** With its quotes. */
  etag: string;
  /** A whole second, which no other content of this address has. */
  modifiedAt?: number;
}

export interface Download extends Validators {
  name: string;
  size: number;
  version?: number;
  /** Nothing is read or noted unless these are asked for, which a HEAD or a 304 never does. */
  bytes(span: Span): AsyncIterable<Uint8Array>;
}

/**
 * A download, in however many parts, happens when the file's last byte is sent. It is noted just
 * before: one that is cancelled leaves no copy, and one that is whole is known of once it is there.
 */
export const noting = (
  contents: Contents,
  stored: Stored,
  note: (whole: boolean) => Promise<void>,
  read: ReadSpan = (span) => readContent(contents, stored, span),
) =>
  async function* (span: Span) {
    let left = Number(stored.size) - span.start;
    if (left === 0) await note(true);
    for await (const piece of read(span)) {
      if ((left -= piece.length) === 0) await note(span.start === 0);
      yield piece;
    }
  };

export const logDownload = (
  write: Write,
  who: Someone,
  { id, name }: { id: string; name: string },
  version: number,
) => logAccount(write, id, "downloaded", who, { version, detail: { name } });
