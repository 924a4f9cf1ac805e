// How two states of a document differ: for the log, for a refusal, and for a form left open.
import type { Access } from "./documents.ts";
import type { Change } from "./state.ts";

export interface StepPlan {
  name: string;
  handlers: string[];
}

/** Whether this field's values are user ids. */
export const namesPeople = (field: string) =>
  /^(read|edit|owner|userId|steps\.\d+\.handlers)$/.test(field);

const changed = (field: string, before: Change["before"], after: Change["after"]): Change[] =>
  JSON.stringify(before) === JSON.stringify(after) ? [] : [{ field, before, after }];

export const inOrder = (userIds: string[] = []) => [...new Set(userIds)].sort();

/** As it is stored: a named editor is not also a named reader. */
export function normalAccess({ read, edit }: Access): Access {
  const editors = edit === "everyone" ? [] : inOrder(edit);
  return {
    read: read === "everyone" ? read : inOrder(read).filter((id) => !editors.includes(id)),
    edit: edit === "everyone" ? edit : editors,
  };
}

export const accessChanges = (before: Access, after: Access) =>
  (["read", "edit"] as const).flatMap((field) =>
    changed(field, normalAccess(before)[field], normalAccess(after)[field]),
  );

export function stepChanges(before: StepPlan[], after: StepPlan[]) {
  const names = (steps: StepPlan[]) => steps.map((step) => step.name);
  const handlers = (before.length > after.length ? before : after).flatMap((_, at) =>
    changed(`steps.${at}.handlers`, inOrder(before[at]?.handlers), inOrder(after[at]?.handlers)),
  );
  return [...changed("steps", names(before), names(after)), ...handlers];
}
