import { isRefusal } from "../../../client/errors.ts";
import type { FileOnDisk } from "../../../client/protocol/documents.ts";
import type { DocumentVersion } from "../../../client/protocol/index.ts";
import { call } from "../../api/connection.ts";
import { doubtsAbout } from "./doubts.ts";

export const SAVES_SHOWN = 3;

export interface Base {
  baseVersion: number;
  onlyCopy?: boolean;
}

/** A file that is about to be checked in, with all that is known of where it came from. */
export interface Dropped {
  file: File;
  doubts: string[];
  copies: FileOnDisk[];
  /** The document's newest versions. */
  latest: DocumentVersion[];
  /** Absent if the person must say. */
  base?: Base;
}

/** Asks afresh, since a download in this tab or on another device is announced to no page. */
export async function examine(file: File, id: string, userId: string): Promise<Dropped> {
  try {
    const [document, { versions: latest }] = await Promise.all([
      call("documents.get", { id }),
      call("versions.list", { id, limit: SAVES_SHOWN }),
    ]);
    const { copies } = document;
    const [copy] = copies;
    const doubts = doubtsAbout(file, document);
    // Last changed before the download, it is a file that they had already, such as the last one sent.
    const older =
      copy?.way === "download" && copy.at !== null && file.lastModified < Date.parse(copy.at);
    const atStake = document.version > 1 && document.savedBy.userId !== userId;
    const unsure = copies.length > 1 || (older && atStake && doubts.length === 0);
    return {
      file,
      doubts,
      copies,
      latest,
      base: unsure ? undefined : { baseVersion: copy?.version ?? 0 },
    };
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error;
    // The document is closed to them by now. Sent all the same, their work becomes a draft.
    return { file, doubts: [], copies: [], latest: [], base: { baseVersion: 0 } };
  }
}
