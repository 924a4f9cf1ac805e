export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A stored time as the wire shows it. */
export const iso = (epochMs: number | bigint) => new Date(Number(epochMs)).toISOString();
