// A draft has nowhere but its text to remember an open conflict, so lines there name its sides.
import type { Merged } from "../document/text/merge.ts";

/** Those of strings.ts, in any language: the draft may be opened again in another. */
const SIDE = /^(\[Conflict: .+\]|【(冲突|衝突)：.+】)$/m;
const END = /^(\[End of conflict\]|【(冲突结束|衝突結束)】)$/m;

export const hasLabels = (text: string) => SIDE.test(text) && END.test(text);

/** Makes each labelled passage the conflict that it was. */
export function reopenLabelled(merged: Merged[]): Merged[] {
  const result: Merged[] = [];
  let sides: number[] = [];
  for (const piece of merged) {
    const [mine, theirs] = sides.slice(-2);
    if (typeof piece === "object") sides = [];
    else if (SIDE.test(piece)) sides.push(result.length);
    else if (END.test(piece) && mine !== undefined && theirs !== undefined) {
      const lines = result.splice(mine) as string[];
      result.push({ mine: lines.slice(1, theirs - mine), theirs: lines.slice(theirs - mine + 1) });
      sides = [];
      continue;
    }
    result.push(piece);
  }
  return result;
}
