import { z } from "zod";
import * as field from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";
import { someone } from "./state.ts";

export const drive = z.object({
  id: z.string(),
  label: z.string(),
  ...someone.shape,
  url: z.string(),
  username: z.string(),
  secret: z.boolean().describe("It has a secret address as well."),
  boundTo: z.string().nullable().describe("The one network address that may use that."),
  createdAt: field.time,
  lastUsedAt: field.time.nullable().describe("To the minute."),
  lastAddress: z.string().nullable(),
});
export type Drive = z.infer<typeof drive>;

export const driveCommands = {
  "drives.add": {
    summary: "Make the credential with which one of your devices maps the library as a drive.",
    body: z.object({
      label: field.displayName,
      secret: z.boolean().optional().describe("Also make an address that asks for no password."),
      sharedName: z
        .enum(["Shared with me", "与我共享", "與我共用"])
        .default("Shared with me")
        .describe("The name of the drive's folder for what is shared with you."),
    }),
    result: z.object({
      id: z.string(),
      url: z.string(),
      username: z.string(),
      password: z.string(),
      secretUrl: z.string().optional(),
    }),
  },
  "drives.list": {
    summary: "List your drives, or everyone's, by person.",
    body: z.object({
      everyone: z.boolean().optional().describe("For an admin."),
      search: field.search.optional().describe("Only those of the people whom this finds."),
      ...field.page,
    }),
    result: z.object({ drives: z.array(drive), cursor: field.nextCursor }),
  },
  "drives.revoke": {
    summary: "End a drive with its locks. Work that it was in the middle of saving becomes drafts.",
    body: z.object({ id: field.id }),
    result: field.nothing,
  },
} as const satisfies CommandSpecs;
