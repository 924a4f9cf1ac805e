import { asPerson } from "../../access/roles.ts";
import { showTo } from "../../documents/describe.ts";
import { cursorOf, wantedBy } from "../../documents/list-query.ts";
import { folderTo } from "../../documents/permission.ts";
import { readList } from "../../search/hits.ts";
import { readAs, socketOf, type CommandTable } from "../call.ts";

export const listCommands: CommandTable<`documents.${"list" | "watch" | "unwatch"}`> = {
  "documents.list": (call, input) =>
    readAs(asPerson, call, async (view, who) => {
      const wanted = wantedBy(input);
      for (const id of [input.folderId, input.within])
        if (id) await folderTo("read", view, id, who);
      const { rows, end } = await readList(view, call.core.locks, who, wanted);
      return {
        documents: rows.map((row) => showTo(who.principals, row)),
        cursor: cursorOf(wanted, end),
      };
    }),

  async "documents.watch"(call, input) {
    const { liveLists, readLane, connections } = call.core;
    const socket = socketOf(call);
    asPerson(call.caller);
    if (connections.all.has(socket)) {
      await liveLists.watch(socket, input.list, wantedBy(input), (read) =>
        readLane.run(call, read),
      );
    }
    // The watch stands all the same, so that its page fills if the folder comes back.
    const folderId = input.folderId ?? input.within;
    if (folderId)
      await readAs(asPerson, call, (view, who) => folderTo("read", view, folderId, who));
    return {};
  },

  "documents.unwatch"(call) {
    call.core.liveLists.unwatch(socketOf(call));
    return readAs(asPerson, call, () => Promise.resolve({}));
  },
};
