import { endOfNextWeekday } from "../../../client/protocol/due-time.ts";
import type { Policy } from "../../../client/protocol/index.ts";

/** The end of the next weekday after `from`, or as near to it as the admin allows. */
export function usualDue({ maxCheckoutMs }: Policy, from = new Date()): Date {
  return new Date(Math.min(endOfNextWeekday(from).getTime(), Date.now() + maxCheckoutMs));
}

export const msUntil = (due: Date) => due.getTime() - Date.now();

export const usualTtlMs = (policy: Policy) => msUntil(usualDue(policy));

/** As a `datetime-local` field takes it: local time, to the minute. */
export function toFieldValue(moment: Date): string {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, "YYYY-MM-DDThh:mm".length);
}
