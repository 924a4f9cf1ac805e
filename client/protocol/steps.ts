import { z } from "zod";
import { document } from "./documents.ts";
import * as field from "./fields.ts";
import { limits } from "./limits.ts";
import type { CommandSpecs } from "./spec.ts";

const step = z.object({
  name: field.displayName,
  handlers: z.array(field.userId).min(1).max(limits.namedPeople),
});
const steps = z.array(step).max(limits.stepsPerDocument);

const move = z.object({
  id: field.id,
  version: field.count.describe("The version that you have seen."),
  position: field.count.describe("The workflow's `position` that you have seen."),
});

export const stepCommands = {
  "steps.set": {
    summary: "Give a document its steps, or copy another's. No steps ends the workflow.",
    body: z.object({
      id: field.id,
      steps: steps.optional(),
      copyFrom: field.id.optional(),
      seen: steps
        .optional()
        .describe("Refused, with the cause `changed`, unless this is still so."),
    }),
    result: document,
  },
  "steps.submit": {
    summary: "Send the document on. Of several who submit together, the rest get `stale_version`.",
    body: move.extend({ comment: field.note.optional() }),
    result: document,
  },
  "steps.return": {
    summary: "Send the document back a step.",
    body: move.extend({ comment: field.reason }),
    result: document,
  },
  "steps.reopen": {
    summary: "Put a finished document back on one of its steps.",
    body: z.object({
      id: field.id,
      step: field.count.default(0),
      comment: field.note.optional(),
      position: move.shape.position.optional(),
    }),
    result: document,
  },
  "people.replace": {
    summary: "Hand all of one person's documents, steps and shares to another.",
    body: z.object({ userId: field.accountName, successorId: field.accountName }),
    result: z.object({ documents: field.count }),
  },
} as const satisfies CommandSpecs;
