import type { Caller, PersonCaller } from "../accounts/callers.ts";
import { forbidden, refuse } from "../refusal.ts";

export function asPerson(caller: Caller): PersonCaller {
  return caller.type === "person" ? caller : refuse(forbidden("This is for people, not for apps."));
}

export function asAdmin(caller: Caller): PersonCaller {
  return caller.type === "person" && caller.admin
    ? caller
    : refuse(forbidden("Only an admin may."));
}
