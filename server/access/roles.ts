import type { Caller, PersonCaller } from "../accounts/callers.ts";
import { forbidden, refuse } from "../refusal.ts";

export function asPerson(caller: Caller): PersonCaller {
  return caller.type === "person" ? caller : refuse(forbidden("This is for people, not for apps."));
}

export const ONLY_ADMINS = forbidden("Only an admin may.");

export function asAdmin(caller: Caller): PersonCaller {
  return caller.type === "person" && caller.admin ? caller : refuse(ONLY_ADMINS);
}

export function asOperator(caller: Caller): PersonCaller {
  const person = asPerson(caller);
  return person.atCommandLine ? person : refuse(forbidden("This is for the command line."));
}
