// Following is its person's own affair, so none of this is in the log.
import { limits } from "../../../client/protocol/limits.ts";
import { may } from "../../access/may.ts";
import { asPerson } from "../../access/roles.ts";
import { loadFolders } from "../../documents/folder-rows.ts";
import { itemTo } from "../../documents/permission.ts";
import { loadDocuments } from "../../documents/rows.ts";
import { refuse, tooLarge } from "../../refusal.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";

export const followCommands: CommandTable<`follows.${"add" | "remove" | "list"}`> = {
  "follows.add": (call, item) =>
    writeAs(asPerson, call, async (write, who) => {
      const { follow } = write.db;
      const personId = who.userId;
      const { id: itemId } = await itemTo("read", write, item, who);
      if (await follow.findFirst({ where: { itemId, personId } })) return {};
      if ((await follow.count({ where: { personId } })) >= limits.followsPerPerson) {
        refuse(
          tooLarge("You follow too many things.", limits.followsPerPerson, "too_many_follows"),
        );
      }
      const kind = item.folderId ? "folder" : "document";
      await follow.create({ data: { itemId, personId, kind, through: write.revision } });
      write.nudge(personId, "inbox.changed");
      return {};
    }),

  "follows.remove": (call, { id }) =>
    writeAs(asPerson, call, async (write, who) => {
      const { count } = await write.db.follow.deleteMany({
        where: { itemId: id, personId: who.userId },
      });
      if (count > 0) write.nudge(who.userId, "inbox.changed");
      return {};
    }),

  "follows.list": (call, input) =>
    readAs(asPerson, call, async ({ db, source }, who) => {
      const rows = await db.follow.findMany({
        where: { personId: who.userId, itemId: input.id },
        orderBy: { itemId: "asc" },
      });
      const idsOf = (kind: string) =>
        rows.filter((row) => row.kind === kind).map((row) => row.itemId);
      const find = {
        document: await loadDocuments(source, idsOf("document")),
        folder: await loadFolders(source, idsOf("folder")),
      };
      const follows = rows.map((row) => {
        const kind = row.kind as keyof typeof find;
        const thing = find[kind](row.itemId);
        return {
          id: row.itemId,
          kind,
          name: thing && may(who.principals, thing).read ? thing.name : null,
        };
      });
      return { follows };
    }),
};
