import { asPerson } from "../../access/roles.ts";
import { discardDraft, findDraft, listDrafts } from "../../documents/drafts.ts";
import { save } from "../../documents/saving.ts";
import { unlessRefused } from "../../refusal.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";

export const draftCommands: CommandTable<`drafts.${"list" | "save" | "discard"}`> = {
  "drafts.list": (call, { documentId }) =>
    readAs(asPerson, call, async ({ source }, who) => ({
      drafts: await listDrafts(source, who.userId, documentId),
    })),

  "drafts.save": (call, { id: draftId, sha256, ...terms }) =>
    writeAs(asPerson, call, async (write, who) => {
      const {
        documentId: id,
        contentId,
        size,
      } = await findDraft(write.source, draftId, who.userId, sha256);
      const content = { contentId, size };
      const saved = await save(call.core, write, who, { ...terms, id, content, draftId });
      return { version: unlessRefused(saved).version };
    }),

  "drafts.discard": (call, { id, sha256 }) =>
    writeAs(asPerson, call, async (write, who) => {
      await findDraft(write.source, id, who.userId, sha256);
      await discardDraft(write, { id, personId: who.userId });
      return {};
    }),
};
