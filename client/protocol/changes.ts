// How two states of a document differ: for the log, for a refusal, and for a form left open.
import type { Access } from "./documents.ts";
import { principalKey } from "./group-names.ts";
import type { Change } from "./state.ts";

export interface StepPlan {
  name: string;
  handlers: string[];
  needs?: "one" | "all";
  edits?: boolean;
  dueInMs?: number | null;
}

/** Whether this field's values are user ids. */
export const namesPeople = (field: string) =>
  /^(read|edit|manage|owner|userId|standIn|steps\.\d+\.handlers)$/.test(field);

const changed = (field: string, before: Change["before"], after: Change["after"]): Change[] =>
  JSON.stringify(before) === JSON.stringify(after) ? [] : [{ field, before, after }];

export const inOrder = (userIds: string[] = []) => [...new Set(userIds.map(principalKey))].sort();

/** As it is stored: each is named once, under their widest right. */
export function normalAccess({ read, edit, manage }: Access): Access {
  const above = new Set(inOrder(manage));
  const only = (audience: Access["read"]) => {
    if (audience === "everyone") return audience;
    const named = inOrder(audience).filter((id) => !above.has(id));
    for (const id of named) above.add(id);
    return named;
  };
  const editors = only(edit);
  return { read: only(read), edit: editors, ...(manage && { manage: inOrder(manage) }) };
}

export const accessChanges = (before: Access, after: Access) =>
  (["read", "edit", "manage"] as const).flatMap((field) =>
    changed(field, normalAccess(before)[field] ?? [], normalAccess(after)[field] ?? []),
  );

export function stepChanges(before: readonly StepPlan[], after: readonly StepPlan[]) {
  const names = (steps: readonly StepPlan[]) => steps.map((step) => step.name);
  const each = (before.length > after.length ? before : after).flatMap((_, at) => {
    const [was, is] = [before[at], after[at]];
    return [
      ...changed(`steps.${at}.handlers`, inOrder(was?.handlers), inOrder(is?.handlers)),
      ...changed(`steps.${at}.needsAll`, was?.needs === "all", is?.needs === "all"),
      ...changed(`steps.${at}.edits`, was?.edits ?? true, is?.edits ?? true),
      ...changed(`steps.${at}.dueInMs`, was?.dueInMs ?? null, is?.dueInMs ?? null),
    ];
  });
  return [...changed("steps", names(before), names(after)), ...each];
}
