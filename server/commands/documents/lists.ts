import { asPerson } from "../../access/roles.ts";
import { readPage, wantedBy } from "../../documents/catalog.ts";
import { showTo } from "../../documents/describe.ts";
import { readAs, socketOf, type CommandTable } from "../call.ts";

export const listCommands: CommandTable<`documents.${"list" | "watch" | "unwatch"}`> = {
  "documents.list": (call, input) =>
    readAs(asPerson, call, async (view, who) => {
      const { rows, cursor } = await readPage(view, call.core.locks, who, wantedBy(input));
      return { documents: rows.map((row) => showTo(who.principals, row)), cursor };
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
    return {};
  },

  "documents.unwatch"(call) {
    call.core.liveLists.unwatch(socketOf(call));
    return readAs(asPerson, call, () => Promise.resolve({}));
  },
};
