import { isRefusal } from "../../../client/errors.ts";
import type { Copy } from "../../../client/protocol/documents.ts";
import type { DocumentVersion } from "../../../client/protocol/index.ts";
import { call } from "../../api/connection.ts";
import { doubtsAbout } from "./doubts.ts";

const SAVES_SHOWN = 3;

export interface Base {
  baseVersion: number;
  onlyCopy?: boolean;
}

/** A file that is about to be checked in, with all that is known of where it came from. */
export interface Dropped {
  file: File;
  doubts: string[];
  copies: Copy[];
  /** The document's newest versions. */
  latest: DocumentVersion[];
  /** Absent if the person must say. */
  base?: Base;
}

/** Asks afresh, since a download in this tab or on another device is announced to no page. */
export async function examine(file: File, id: string): Promise<Dropped> {
  try {
    const [document, { versions: latest }] = await Promise.all([
      call("documents.get", { id }),
      call("versions.list", { id, limit: SAVES_SHOWN }),
    ]);
    const { copies } = document;
    const base = copies.length > 1 ? undefined : { baseVersion: copies[0]?.version ?? 0 };
    return { file, doubts: doubtsAbout(file, document), copies, latest, base };
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error;
    // The document is closed to them by now. Sent all the same, their work becomes a draft.
    return { file, doubts: [], copies: [], latest: [], base: { baseVersion: 0 } };
  }
}
