import type { Access, Refusal } from "../../client/protocol/index.ts";
import { ADMINS, EVERYONE, type Principal, type Principals } from "../accounts/principals.ts";
import { forbidden, notFound } from "../refusal.ts";
import { FINISHED } from "../workflow/allowed.ts";
import {
  activeStep,
  editorsOf,
  hasEnded,
  hasFlow,
  readersOf,
  type MaybeFlow,
} from "../workflow/run.ts";

export type Right = "read" | "edit" | "manage";

/** The access of something that has its own. Each right includes those before it. */
export type Scope = Record<Right, readonly Principal[]>;

/** All that decides who may do what to a document or a folder. */
export interface Facts extends MaybeFlow {
  /** Its own, or that of the nearest folder above it that has one. */
  scope: Scope;
  /** That of the folder that it is in. Undefined at the top. */
  around: Scope | undefined;
  inBin: boolean;
  /** It is inside a folder that is in the Bin. */
  buried: boolean;
}

const principalsIn = (audience: Access["read"]) =>
  audience === "everyone" ? [EVERYONE] : audience;

export const NOBODY: Scope = { read: [], edit: [], manage: [] };

export const scopeOf = ({ read, edit, manage = [] }: Access, ownerId?: string): Scope => ({
  read: principalsIn(read),
  edit: principalsIn(edit),
  manage: ownerId === undefined ? manage : [ownerId, ...manage],
});

/** What follows from where something is. An owner counts only at the top. */
export function placeFacts(own: Access | null, folder: Facts | undefined, ownerId?: string) {
  return {
    scope: own ? scopeOf(own, folder ? undefined : ownerId) : (folder?.scope ?? NOBODY),
    around: folder?.scope,
    buried: folder !== undefined && (folder.inBin || folder.buried),
  };
}

/** Who has each right. In the Bin there is only `manage`, to recover or erase. */
export function entitled(facts: Facts): Scope {
  const { scope, inBin, buried } = facts;
  if (buried) return NOBODY;
  const manage = [ADMINS, ...scope.manage];
  if (inBin) return { read: [], edit: [], manage };
  const edit = manage.concat(scope.edit);
  if (!hasFlow(facts)) return { read: edit.concat(scope.read), edit, manage };
  return {
    read: edit.concat(scope.read, ...Object.values(readersOf(facts))),
    edit: editorsOf(facts) ?? edit,
    manage,
  };
}

export const isAmong = (principals: Principals, named: readonly Principal[]) =>
  named.some((principal) => principals.has(principal));

/** `arrange` is to rename, move, delete and recover. `force` is to force a lock open. */
export type Ability = Right | "arrange" | "force";

const NOTHING = { read: false, edit: false, manage: false, arrange: false, force: false };

/** The one permission function. Lists, pushes, the log and writes all ask it. */
export function may(principals: Principals, facts: Facts | undefined): Record<Ability, boolean> {
  if (!facts || facts.buried) return NOTHING;
  const { scope, around } = facts;
  const { read, edit, manage } = entitled(facts);
  const manages = isAmong(principals, manage);
  const edits = (one: Scope) => isAmong(principals, one.edit) || isAmong(principals, one.manage);
  return {
    read: isAmong(principals, read),
    edit: isAmong(principals, edit),
    manage: manages,
    // Whoever was given one file out of a folder may not take it from there.
    arrange: manages || (around !== undefined && edits(scope) && edits(around)),
    force: manages && (around !== undefined || principals.has(ADMINS)),
  };
}

/** The same answer whether it is missing or closed to the caller, so that neither is revealed. */
export const NO_SUCH_DOCUMENT = notFound("There is no such document, or you may not read it.");

/** Puts a no from `may` into words. */
export function whyNot(
  principals: Principals,
  right: Ability,
  facts: Facts | undefined,
): Refusal | undefined {
  const rights = may(principals, facts);
  if (!facts || !rights.read) return NO_SUCH_DOCUMENT;
  if (rights[right]) return undefined;
  if (right === "arrange" && facts.around) {
    return forbidden("Only someone who may edit both this and its folder may.");
  }
  if (right !== "edit") {
    return forbidden(`Only ${facts.around ? "a manager" : "the owner"} or an admin may.`);
  }
  if (!hasFlow(facts) || hasEnded(facts.run)) {
    return forbidden("You may read this but not edit it.", "may_not_edit");
  }
  if (facts.run.state === "finished") return FINISHED;
  return activeStep(facts)?.edits === false
    ? forbidden("The document is read-only in this step.", "read_only_step")
    : forbidden("Only the current step's handlers may edit this document.", "not_handler");
}
