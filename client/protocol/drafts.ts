import { z } from "zod";
import { saved, saveStored } from "./documents.ts";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";
import { textEncoding } from "./text-encodings.ts";

export const draft = z.object({
  id: z.string(),
  documentId: z.string(),
  name: z.string(),
  baseVersion: field.count.describe("0 if the author never downloaded or saved the document."),
  size: field.count,
  sha256: z.string(),
  updatedAt: field.time,
  refusal: z.string().nullable().describe("The code that refused it, or null for an autosave."),
});
export type Draft = z.infer<typeof draft>;

const one = z.object({
  id: field.id,
  sha256: field.id.optional().describe("Refused if the draft's content is no longer this."),
});

export const draftCommands = {
  "drafts.list": {
    summary: "List your drafts, newest first.",
    body: z.object({ documentId: field.id.optional() }),
    result: z.object({ drafts: z.array(draft) }),
  },
  "drafts.save": {
    summary: "Save a draft as the version after `baseVersion`, and discard the draft.",
    body: one.extend({ ...saveStored, encoding: textEncoding.optional() }),
    result: saved,
  },
  "drafts.discard": { summary: "Erase one of your drafts.", body: one, result: field.nothing },
} as const satisfies CommandSpecs;
