export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The commands of a batch share their few times, and writing one out takes a microsecond. */
const recent = new Map<number | bigint, string>();

/** A stored time as the wire shows it. */
export function iso(epochMs: number | bigint) {
  let text = recent.get(epochMs);
  if (text !== undefined) return text;
  if (recent.size >= 64) recent.clear();
  recent.set(epochMs, (text = new Date(Number(epochMs)).toISOString()));
  return text;
}
