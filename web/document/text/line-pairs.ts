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

/** Which of `lines` each of `former` became: in order, and as alike as can be. -1 is none. */
export function pairLines(former: string[], lines: string[]): number[] {
  if (former.length * lines.length > MOST_COMPARISONS) {
    return former.map((_, at) => (at < lines.length ? at : -1));
  }
  const [before, after] = [former.map(pairsOfCharacters), lines.map(pairsOfCharacters)];
  // The best total for what is left of each list, from these two places on.
  const width = lines.length + 1;
  const totals = new Float64Array((former.length + 1) * width);
  const best = (from: number, to: number) => totals[from * width + to] ?? 0;
  for (const [from, one] of [...before.entries()].reverse()) {
    for (const [to, other] of [...after.entries()].reverse()) {
      const paired = likeness(one, other) + best(from + 1, to + 1);
      totals[from * width + to] = Math.max(paired, best(from + 1, to), best(from, to + 1));
    }
  }
  let to = 0;
  return former.map((one, from) => {
    for (; to < lines.length; to++) {
      const alike = likeness(pairsOfCharacters(one), pairsOfCharacters(lines[to] ?? ""));
      if (best(from, to) === alike + best(from + 1, to + 1)) return to++;
      if (best(from, to) === best(from + 1, to)) break;
    }
    return -1;
  });
}
