import { z } from "zod";
import { language } from "./accounts.ts";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";
import { event } from "./state.ts";

const accessTokenTtl = field.count.describe("The token's end, in milliseconds since 1970.");

const opening = z.object({
  url: z
    .string()
    .describe("Where a form posts `access_token` and `access_token_ttl` into a frame."),
  accessToken: z.string(),
  accessTokenTtl,
});
export type WopiOpening = z.infer<typeof opening>;

export const wopiCommands = {
  "documents.wopi": {
    summary: "Begin a sitting on this version in the browser editor.",
    body: z.object({
      id: field.id,
      mode: z
        .enum(["edit", "view"])
        .optional()
        .describe("By default it edits if it can, and otherwise views."),
      replace: field.count
        .optional()
        .describe("The fence of the lock of another program of yours, to take it over."),
      language: language.optional().describe("The editor's."),
    }),
    result: opening.extend({ wopiSrc: z.string(), version: field.count }),
  },
  "wopi.sitting": {
    summary: "Say how a sitting of yours in the browser editor stands.",
    body: z.object({ accessToken: field.shownToken }),
    result: z.object({
      state: z
        .enum(["ready", "holding", "barred"])
        .describe("`ready` has no lock, but could take it. `barred` cannot save as things are."),
      version: field.count.describe("That which it was opened on, or last saved."),
      loss: z
        .object({ reason: z.enum(["expired", "broken", "replaced"]), event: event.optional() })
        .nullable()
        .describe("How its lock was taken from it."),
      accessTokenTtl,
    }),
  },
  "wopi.check": {
    summary: "Read the browser editor's discovery afresh, and prepare a call from it.",
    body: field.nothing,
    result: z.object({
      editorUrl: z.string(),
      publicUrl: z.string(),
      callbackUrl: z.string(),
      problem: z.string().nullable().describe("Why Doorplate could not read the discovery."),
      probe: opening.nullable().describe("Opened in a frame, it makes the editor call Doorplate."),
    }),
  },
  "wopi.heard": {
    summary: "Say whether the editor has called with the latest check's token.",
    body: z.object({ accessToken: field.line(1000) }),
    result: z.object({
      heard: z.boolean(),
      problem: z.string().nullable().describe("What was wrong with the call's proof."),
    }),
  },
} as const satisfies CommandSpecs;
