import { asAdmin, asPerson } from "../../access/roles.ts";
import { ADMINS } from "../../accounts/principals.ts";
import { hasBacklog, startPass } from "../../search/queue.ts";
import { countTexts } from "../../search/status.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";

export const searchCommands: CommandTable<`search.${"status" | "rebuild"}`> = {
  "search.status": (call) =>
    readAs(asPerson, call, async (view, who) => ({
      catchingUp: await hasBacklog(view),
      counts: who.principals.has(ADMINS) ? await countTexts(view) : undefined,
    })),

  "search.rebuild": (call) =>
    writeAs(asAdmin, call, async (write) => {
      await startPass(write);
      return {};
    }),
};
