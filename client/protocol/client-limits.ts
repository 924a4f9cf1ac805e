/** The part of `limits` that a client obeys by itself. It is apart so that the embedded script stays small. */
export const clientLimits = {
  noteLength: 1000,
  waitMs: 24 * 60 * 60_000,
  fileIdsPerCall: 1000,
} as const;
