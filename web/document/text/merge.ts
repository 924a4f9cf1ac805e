import { changedRuns, type Run } from "./line-changes.ts";

const collide = (one: Run, other: Run) =>
  one.formerFrom === other.formerFrom ||
  (one.formerFrom < other.formerTo && other.formerFrom < one.formerTo);

/**
 * Carries into `mine` what `theirs` changed since `base`. Where both changed the same lines in
 * different ways, `mine` stands and the place counts as a conflict.
 */
export function mergeTexts(base: string, mine: string, theirs: string) {
  const baseLines = base.split("\n");
  const myLines = mine.split("\n");
  const theirLines = theirs.split("\n");
  const myRuns = changedRuns(baseLines, myLines);
  const pieces: string[][] = [];
  let [conflicts, copied] = [0, 0];

  for (const run of changedRuns(baseLines, theirLines)) {
    const lines = theirLines.slice(run.from, run.to);
    const rival = myRuns.find((myRun) => collide(myRun, run));
    if (rival) {
      const same =
        rival.formerFrom === run.formerFrom &&
        rival.formerTo === run.formerTo &&
        myLines.slice(rival.from, rival.to).join("\n") === lines.join("\n");
      if (!same) conflicts++;
      continue;
    }
    const previous = myRuns.findLast((myRun) => myRun.formerTo <= run.formerFrom);
    const shift = previous ? previous.to - previous.formerTo : 0;
    pieces.push(myLines.slice(copied, run.formerFrom + shift), lines);
    copied = run.formerTo + shift;
  }
  return { text: [...pieces, myLines.slice(copied)].flat().join("\n"), conflicts };
}
