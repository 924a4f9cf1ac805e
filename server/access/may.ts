import type { Access, Refusal } from "../../client/protocol/index.ts";
import { ADMINS, EVERYONE, type Principal, type Principals } from "../accounts/principals.ts";
import { forbidden, notFound } from "../refusal.ts";

export type Right = "read" | "edit" | "manage";

/** The access of something that has its own. Each right includes those before it. */
export type Scope = Record<Right, readonly Principal[]>;

/** All that decides who may do what to a document. */
export interface Facts {
  scope: Scope;
  inBin: boolean;
  steps: readonly { handlers: readonly Principal[] }[];
  /** An index into `steps`: their length once all are done, and null without any. */
  step: number | null;
}

const principalsIn = (audience: Access["read"]) =>
  audience === "everyone" ? [EVERYONE] : audience;

export const scopeOf = ({ read, edit }: Access, ownerId: string): Scope => ({
  read: principalsIn(read),
  edit: principalsIn(edit),
  manage: [ownerId],
});

/** Who has each right. In the Bin there is only `manage`, to recover or erase. */
export function entitled({ scope, inBin, steps, step }: Facts): Scope {
  const manage = [ADMINS, ...scope.manage];
  if (inBin) return { read: [], edit: [], manage };
  const edit = manage.concat(scope.edit);
  return {
    read: edit.concat(scope.read, ...steps.map(({ handlers }) => handlers)),
    edit: step === null ? edit : (steps[step]?.handlers ?? []),
    manage,
  };
}

export const isAmong = (principals: Principals, named: readonly Principal[]) =>
  named.some((principal) => principals.has(principal));

const NOTHING = { read: false, edit: false, manage: false };

/** The one permission function. Lists, pushes, the log and writes all ask it. */
export function may(principals: Principals, facts: Facts | undefined): Record<Right, boolean> {
  if (!facts) return NOTHING;
  const { read, edit, manage } = entitled(facts);
  return {
    read: isAmong(principals, read),
    edit: isAmong(principals, edit),
    manage: isAmong(principals, manage),
  };
}

/** The same answer whether it is missing or closed to the caller, so that neither is revealed. */
export const NO_SUCH_DOCUMENT = notFound("There is no such document, or you may not read it.");

/** Puts a no from `may` into words. */
export function whyNot(
  principals: Principals,
  right: Right,
  facts: Facts | undefined,
): Refusal | undefined {
  const rights = may(principals, facts);
  if (!facts || !rights.read) return NO_SUCH_DOCUMENT;
  if (rights[right]) return undefined;
  if (right === "manage") return forbidden("Only the owner or an admin may.");
  if (facts.step === null) {
    return forbidden("You may read this document but not edit it.", "may_not_edit");
  }
  return facts.step >= facts.steps.length
    ? forbidden("The last step is done. The document is read-only until reopened.", "finished")
    : forbidden("Only the current step's handlers may edit this document.", "not_handler");
}
