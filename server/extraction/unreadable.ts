import type { Reading, UnreadableCause } from "../../client/protocol/reading.ts";

export const unreadable = (cause: UnreadableCause): Reading => ({ kind: "unreadable", cause });

/** Ends a reading from any depth. Any other error there means that the file is damaged. */
export class Unreadable extends Error {
  constructor(override readonly cause: UnreadableCause) {
    super(cause);
  }
}

export function within(limit: number, amount: number) {
  if (amount > limit) throw new Unreadable("too_large");
}

/** For a chart or the like, whose damage should not sink the file that holds it. */
export function unlessDamaged<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable && error.cause === "too_large") throw error;
    return [];
  }
}
