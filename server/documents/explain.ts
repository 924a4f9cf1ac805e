// Why someone has access. Each reason is found by asking `entitled` about one part of the facts alone.
import type { Grant, Someone } from "../../client/protocol/index.ts";
import { entitled, may, NOBODY, placeFacts, scopeOf, type Scope } from "../access/may.ts";
import { loadNames } from "../accounts/people.ts";
import { ADMINS, type Principals } from "../accounts/principals.ts";
import type { Source } from "../db/database.ts";
import { personIn } from "./describe.ts";
import { accessOf, ancestorsOf, type Placed } from "./folder-rows.ts";

export type Owned = Placed & { ownerId?: string };

function reasonsOf(thing: Owned) {
  const readers = (scope: Scope, steps: Placed["steps"] = []) =>
    entitled({ ...thing, scope, steps }).read.filter((principal) => principal !== ADMINS);
  const unshared = placeFacts({ read: [], edit: [] }, thing.folder, thing.ownerId).scope;
  return new Map<Grant["reasons"][number], readonly string[]>([
    ["admin", [ADMINS]],
    ["owner", readers(unshared)],
    [thing.access ? "own" : "inherited", readers(scopeOf(accessOf(thing)))],
    ["handler", readers(NOBODY, thing.steps)],
  ]);
}

export function rightsOf(principals: Principals, thing: Placed) {
  const { edit, manage } = may(principals, thing);
  return { edit, manage };
}

/** For `reader`: all grants, widest first, or `only` those of one person's principals. */
export async function explain(
  source: Source,
  reader: Principals,
  thing: Owned,
  { only, names = new Map() }: { only?: Principals; names?: Map<string, Someone> } = {},
) {
  const named = [...new Set(entitled(thing).read)].filter((one) => only?.has(one) ?? true);
  await loadNames(source, named, names);
  const reasons = [...reasonsOf(thing)];
  const grants = named.map((principal): Grant => ({
    ...personIn(names)(principal),
    may: rightsOf(new Set([principal]), thing),
    reasons: reasons.filter(([, whom]) => whom.includes(principal)).map(([reason]) => reason),
  }));
  const from = thing.access ? undefined : ancestorsOf(thing).find((folder) => folder.access);
  const inheritedFrom = from && may(reader, from).read ? { id: from.id, name: from.name } : null;
  return { grants, inheritedFrom };
}
