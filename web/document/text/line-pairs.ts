/** Past this many comparisons, lines are paired by their order alone. */
const MOST_COMPARISONS = 40_000;

function pairsOfCharacters(line: string) {
  const padded = ` ${line.slice(0, 200)} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, at) => padded.slice(at, at + 2)));
}

/** From just above 0 to about 1, so that pairing any two lines beats pairing neither. */
function likeness(one: Set<string>, other: Set<string>) {
  let shared = 0;
  for (const pair of one) if (other.has(pair)) shared++;
  return 0.01 + (2 * shared) / (one.size + other.size);
}

export const areAlike = (one: string, other: string) =>
  likeness(pairsOfCharacters(one), pairsOfCharacters(other)) > 0.25;

/**
 * Which of `lines` each of `former` became: in order, and as alike as can be. -1 is none.
 * Where nothing else decides, a line that `isInserted` is left unpaired.
 */
export function pairLines(
  former: string[],
  lines: string[],
  isInserted: (line: string, at: number) => boolean,
): number[] {
  if (former.length * lines.length > MOST_COMPARISONS) {
    return former.map((_, at) => (at < lines.length ? at : -1));
  }
  const [before, after] = [former.map(pairsOfCharacters), lines.map(pairsOfCharacters)];
  const doubts = lines.map((line, at) => (isInserted(line, at) ? 0.005 : 0));
  const worth = (one: Set<string>, to: number) =>
    likeness(one, after[to] ?? one) - (doubts[to] ?? 0);
  // The best total for what is left of each list, from these two places on.
  const width = lines.length + 1;
  const totals = new Float64Array((former.length + 1) * width);
  const best = (from: number, to: number) => totals[from * width + to] ?? 0;
  for (const [from, one] of [...before.entries()].reverse()) {
    for (let to = lines.length - 1; to >= 0; to--) {
      const paired = worth(one, to) + best(from + 1, to + 1);
      totals[from * width + to] = Math.max(paired, best(from + 1, to), best(from, to + 1));
    }
  }
  let to = 0;
  return before.map((one, from) => {
    for (; to < lines.length; to++) {
      if (best(from, to) === worth(one, to) + best(from + 1, to + 1)) return to++;
      if (best(from, to) === best(from + 1, to)) break;
    }
    return -1;
  });
}
