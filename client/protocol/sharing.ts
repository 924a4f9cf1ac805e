import { z } from "zod";
import { access, document } from "./documents.ts";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";

export const sharingCommands = {
  "documents.share": {
    summary: "Say who may read and edit. Whoever can no longer edit loses their lock and place.",
    body: z.object({
      id: field.id,
      access,
      seen: access
        .optional()
        .describe("Refused, with the cause `changed`, unless this is still so."),
    }),
    result: document,
  },
} as const satisfies CommandSpecs;
