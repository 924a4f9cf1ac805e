import { z } from "zod";
import { policy } from "./accounts.ts";
import { count, nothing, time } from "./fields.ts";
import type { CommandSpecs } from "./spec.ts";
import { someone } from "./state.ts";

const amount = z.object({ count, bytes: count });
const MEASURING = "Null while it is being measured: ask again.";

const usage = z.object({
  measuredAt: time,
  current: amount.describe("The current versions of documents that are not in the bin."),
  old: amount.describe("Their other versions."),
  drafts: amount,
  bin: amount.describe("Documents, with all their versions."),
  log: amount.describe("Events. Their bytes are an estimate."),
  unusedBytes: count.describe("Content that is waiting to be erased."),
  sharedBytes: count.describe("What storing equal bytes once saves."),
  freeBytes: z
    .object({ database: count.nullable(), store: count.nullable() })
    .describe("Null where the disk cannot be seen."),
  documents: z
    .array(amount.extend({ id: z.string(), name: z.string(), inBin: z.boolean() }))
    .describe("The largest, by all their versions."),
  folders: z
    .array(amount.extend({ id: z.string().nullable(), name: z.string().nullable() }))
    .describe("The largest at the top, without the bin. Null stands for documents in no folder."),
  people: z.array(amount.extend(someone.shape)).describe("Whose drafts are the largest."),
});
export type Usage = z.infer<typeof usage>;

export const storageCommands = {
  "storage.get": {
    summary: "Measure what takes the room.",
    body: nothing,
    result: z.object({ usage: usage.nullable().describe(MEASURING) }),
  },
  "policy.preview": {
    summary: "Say what the policy would erase now, with these changes.",
    body: policy
      .pick({ thinVersionsAfterMs: true, thinVersionsTo: true, emptyBinAfterMs: true })
      .partial(),
    result: z.object({
      due: z
        .object({ versions: amount, bin: amount.describe("Documents, with all their versions.") })
        .nullable()
        .describe(MEASURING),
    }),
  },
} as const satisfies CommandSpecs;
