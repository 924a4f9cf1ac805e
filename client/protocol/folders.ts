import { z } from "zod";
import {
  access,
  deletionReason,
  documentName,
  inherits,
  mayArrange,
  place,
  shownAccess,
} from "./documents.ts";
import * as field from "./fields.ts";
import { limits } from "./limits.ts";
import { share } from "./sharing.ts";
import type { CommandSpecs } from "./spec.ts";
import { someone } from "./state.ts";

const name = documentName.refine((text) => !/^\.\.?$/.test(text), "must not be . or ..");

export const folder = z
  .object({
    id: z.string(),
    name: z.string(),
    parentId: place,
    createdAt: field.time,
    deletedAt: field.time.nullable(),
    access: shownAccess,
    inherits,
    route: z.string().nullable().describe("The route that it suggests by itself."),
    may: z.object({
      edit: z.boolean().describe("Add files and folders to it."),
      arrange: mayArrange,
      manage: z.boolean().describe("All that, and erase, and set access."),
    }),
  })
  .meta({ id: "Folder" });
export type Folder = z.infer<typeof folder>;

const one = z.object({ id: field.id });
const ids = z.array(field.id).max(limits.itemsPerCall).default([]);
export const items = z.object({ documentIds: ids, folderIds: ids });
export type Items = z.infer<typeof items>;

export const folderCommands = {
  "folders.create": {
    summary: "Make a folder. With no `access` it inherits, or at the top is yours alone.",
    body: z.object({ name, parentId: field.id.nullish(), access: access.optional() }),
    result: folder,
  },
  "folders.get": {
    summary: "Describe one folder, and the way to it.",
    body: one,
    result: folder.extend({
      path: z
        .array(z.object({ id: z.string(), name: z.string() }))
        .describe("The folders above it, from the highest that you can reach it through."),
      shared: z.boolean().describe("The path begins inside a folder that you may not read."),
    }),
  },
  "folders.list": {
    summary: "List by name the folders in one, or at the top.",
    body: z.object({
      parentId: field.id.nullish(),
      view: z
        .enum(["shared", "bin", "all"])
        .optional()
        .describe("In place of `parentId`. `shared` are in a folder that you may not read."),
      search: field.search.optional(),
      name: name.optional().describe("Only those called this, in any letter case."),
      ...field.page,
      cursor: field.longCursor,
    }),
    result: z.object({ folders: z.array(folder), cursor: field.nextCursor }),
  },
  "folders.rename": {
    summary: "Rename a folder.",
    body: one.extend({
      name,
      seen: name.optional().describe("Refused if it is no longer called this."),
    }),
    result: folder,
  },
  "folders.move": {
    summary: "Put a folder in another, or with null at the top.",
    body: one.extend({ parentId: field.id.nullable() }),
    result: folder,
  },
  "folders.share": {
    summary: "Say who may read, edit and manage a folder, and all in it that inherits.",
    body: share,
    result: folder,
  },
  "folders.delete": {
    summary: "Move a folder to the bin, with all that is in it.",
    body: one.extend({ reason: deletionReason }),
    result: field.nothing,
  },
  "folders.recover": {
    summary: "Take a folder out of the bin, with what went with it.",
    body: one,
    result: folder,
  },
  "folders.purge": {
    summary: "Erase a folder in the bin, with all that is in it.",
    body: one,
    result: field.nothing,
  },
  "items.move": {
    summary: "Move several documents and folders: all or none.",
    body: items.extend({
      folderId: field.id.nullable(),
      preview: z.boolean().optional().describe("Only say what it would change."),
    }),
    result: z.object({
      gaining: z.array(someone).describe("Who is newly named as a reader of any of them."),
      losing: z.array(someone).describe("Who no longer is. Everyone is `everyone:`."),
    }),
  },
  "items.share": {
    summary: "Give several documents and folders the same access: all or none.",
    body: items.extend({ access: share.shape.access }),
    result: field.nothing,
  },
  "items.delete": {
    summary: "Move several documents and folders to the bin: all or none.",
    body: items.extend({ reason: deletionReason }),
    result: field.nothing,
  },
  "items.checkOut": {
    summary: "Check out several documents: all or none.",
    body: z.object({
      documentIds: ids,
      ttlMs: field.durationMs(limits.programMinTtlMs, limits.ttlMs).optional(),
      note: field.note.nullish(),
    }),
    result: field.nothing,
  },
} as const satisfies CommandSpecs;
