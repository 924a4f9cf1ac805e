import { discardDraft, findDraft, listDrafts } from "../../documents/drafts.ts";
import { noteSave } from "../../documents/sittings.ts";
import { asPerson } from "../../access/roles.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";
import { saveStored } from "./documents.ts";

export const draftCommands: CommandTable<`drafts.${"list" | "save" | "discard"}`> = {
  "drafts.list": (call, { documentId }) =>
    readAs(asPerson, call, async ({ db }, who) => ({
      drafts: await listDrafts(db, who.userId, documentId),
    })),

  "drafts.save": (call, { id, sha256, ...save }) =>
    writeAs(asPerson, call, async (write, who) => {
      const { documentId, contentId, size } = await findDraft(write.db, id, who.userId, sha256);
      const saved = await saveStored(call, write, who, {
        ...save,
        id: documentId,
        content: { contentId, size },
      });
      await discardDraft(write, { id, personId: who.userId });
      await noteSave(write, { documentId, personId: who.userId }, saved.version);
      return saved;
    }),

  "drafts.discard": (call, { id, sha256 }) =>
    writeAs(asPerson, call, async (write, who) => {
      await findDraft(write.db, id, who.userId, sha256);
      await discardDraft(write, { id, personId: who.userId });
      return {};
    }),
};
