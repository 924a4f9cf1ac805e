import { z } from "zod";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";

export const followCommands = {
  "follows.add": {
    summary: "Hear in your inbox of changes to a document, or at any depth of a folder.",
    body: field.item,
    result: field.nothing,
  },
  "follows.remove": {
    summary: "Stop following a document or a folder.",
    body: z.object({ id: field.id }),
    result: field.nothing,
  },
  "follows.list": {
    summary: "List what you follow.",
    body: z.object({ id: field.id.optional().describe("Only this document or folder.") }),
    result: z.object({
      follows: z.array(
        z.object({
          id: z.string(),
          kind: z.enum(["document", "folder"]),
          name: z.string().nullable().describe("Null while it is deleted, or closed to you."),
        }),
      ),
    }),
  },
} as const satisfies CommandSpecs;
