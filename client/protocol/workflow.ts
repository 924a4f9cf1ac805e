import { z } from "zod";
import * as field from "./fields.ts";
import { someone } from "./state.ts";

export const needs = z.enum(["one", "all"]).describe("Whether one handler's sign-off is enough.");

export const signOff = someone.extend({
  for: someone.nullable().describe("Whose task it was, if a stand-in signed."),
  step: z.string().describe("What the step was called then."),
  at: field.time,
  version: field.count,
  comment: z.string().nullable(),
  voidedAt: field.time.nullable(),
  voidedBy: z
    .enum(["save", "take_back", "return", "reopen", "change"])
    .nullable()
    .describe("What voided it. `change` is a change of the steps."),
});
export type SignOff = z.infer<typeof signOff>;

export const handler = someone.extend({
  disabled: z.literal(true).optional().describe("A disabled person, or a group with nobody in it."),
});

const step = z.object({
  id: z.string(),
  name: z.string(),
  handlers: z.array(handler),
  needs,
  edits: z.boolean(),
  dueInMs: field.count.optional(),
  state: z
    .enum(["signed", "skipped", "unrecorded", "current", "stopped", "ahead"])
    .describe(
      "Nobody signed a `skipped` step. An `unrecorded` one was passed under release 0.1.0, and the log no longer says by whom. At a `stopped` one the run was rejected or cancelled.",
    ),
  signOffs: z.array(signOff).describe("Oldest first, with those that are void."),
});

export const workflow = z.object({
  steps: z.array(step),
  current: field.count.describe("An index into `steps`. Their length once the last is submitted."),
  position: field.count.describe(
    "Changes whenever a step begins or the run ends, and not while a step gathers sign-offs. Send it back with a move.",
  ),
  state: z
    .enum(["running", "returned", "finished", "rejected", "cancelled"])
    .describe(
      "`returned` is with the starter, before the first step. Once it is `rejected` or `cancelled`, the sharing decides who edits.",
    ),
  since: someone
    .extend({ at: field.time, comment: z.string().nullable() })
    .nullable()
    .describe("The move that gave it this `position`, if that is known."),
  route: z.string().nullable().describe("The route that it began with."),
  starter: someone.describe("Or, while the run is under way, whoever has taken their place."),
  waitingFor: z.array(handler).describe("Whose task it is now: the first 200."),
  stuck: z.boolean().describe("It cannot go on without someone who is `disabled`."),
  cc: z.array(someone),
  dueAt: field.time.nullable(),
  remindedAt: field.time.nullable().describe("The last `steps.remind` of this step."),
  sealed: z.boolean().describe("Only an admin reopens or deletes it, and must give a reason."),
  actingFor: someone.nullable().describe("Whose task you would do, as their stand-in."),
  passes: z.boolean().describe("Your submit would end this step, rather than wait for others."),
  may: z
    .object({
      submit: z.boolean(),
      return: z.boolean(),
      reject: z.boolean(),
      transfer: z.boolean(),
      addSigner: z.boolean(),
      reassign: z.boolean().describe("`steps.transfer` with `from`."),
      takeBack: z.boolean(),
      cancel: z.boolean(),
      cc: z.boolean(),
      remind: z.boolean().describe("But for the hour after `remindedAt`."),
      reopen: z.boolean(),
      change: z.boolean().describe("`steps.set` with `steps`."),
      start: z.boolean().describe("`steps.set` with `route`. Without steps, that is `arrange`."),
    })
    .describe("What you may do now, unless someone else holds the file."),
});
export type Workflow = z.infer<typeof workflow>;
