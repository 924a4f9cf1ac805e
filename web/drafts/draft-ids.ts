import type { Draft } from "../../client/protocol/index.ts";
import { randomId } from "../../client/random-id.ts";

// A merge is a draft of its own, beside the one that it was made from. Its id begins with that
// one's digest, so that whichever device saves the merge can tell which draft it has used up.
const MERGE = /^merge-(\w{16})-/;

export const isMerge = (id: string) => MERGE.test(id);

/** For text that goes on from the draft `id`. */
export const successorOf = (id: string) => (MERGE.exec(id)?.[0] ?? "") + randomId();

export const mergeIdFor = ({ id, sha256 }: Draft) =>
  isMerge(id)
    ? successorOf(id)
    : `merge-${(sha256 || "").padEnd(16, "x").slice(0, 16)}-${randomId()}`;

export function wasMergedInto(mergeId: string, { sha256 }: Draft) {
  const digest = MERGE.exec(mergeId)?.[1];
  return digest !== undefined && sha256.startsWith(digest);
}
