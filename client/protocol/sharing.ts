import { z } from "zod";
import { access, document } from "./documents.ts";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";

export const share = z.object({
  id: field.id,
  access: access.nullable().describe("Null inherits from the folder that it is in."),
  seen: access.optional().describe("Refused, with the cause `changed`, unless this is still so."),
});

export const sharingCommands = {
  "documents.share": {
    summary: "Say who may read, edit and manage. Whoever can no longer edit loses lock and place.",
    body: share,
    result: document,
  },
} as const satisfies CommandSpecs;
