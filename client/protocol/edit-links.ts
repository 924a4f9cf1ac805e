import { z } from "zod";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";

export const officeProgram = z.enum(["word", "excel", "powerpoint", "libreoffice"]);
export type OfficeProgram = z.infer<typeof officeProgram>;

export const editLinkCommands = {
  "documents.link": {
    summary: "Make a secret WebDAV address at which your office program edits this version.",
    body: z.object({ id: field.id }),
    result: z.object({
      url: z.string(),
      expiresAt: field.time.describe("Moves on while the program keeps the document locked."),
    }),
    route: { method: "post", path: "/documents/:id/edit-links" },
  },
} as const satisfies CommandSpecs;
