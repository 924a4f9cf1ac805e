import type { CommandName } from "../../../client/protocol/index.ts";
import { asPerson } from "../../access/roles.ts";
import type { PersonCaller } from "../../accounts/callers.ts";
import type { StoredFolder } from "../../documents/folder-rows.ts";
import { folderTo } from "../../documents/permission.ts";
import { wayTo } from "../../documents/places.ts";
import { listFolders, showFolder } from "../../folders/catalog.ts";
import { eraseSome } from "../../folders/erasing.ts";
import * as folders from "../../folders/lifecycle.ts";
import type { Write } from "../../journal/write.ts";
import { readAs, writeAs, type Call, type CommandTable } from "../call.ts";

/** A small folder is gone when its purge is answered. The cron job goes on with a large one. */
const SLICES_AT_ONCE = 20;

const change = (call: Call, work: (write: Write, who: PersonCaller) => Promise<StoredFolder>) =>
  writeAs(asPerson, call, async (write, who) =>
    showFolder(write.source, who.principals, await work(write, who)),
  );

export const folderCommands: CommandTable<Extract<CommandName, `folders.${string}`>> = {
  "folders.create": (call, input) =>
    change(call, (write, who) => folders.createFolder(write, who, input)),

  "folders.get": (call, { id }) =>
    readAs(asPerson, call, async (view, who) => {
      const folder = await folderTo("read", view, id, who);
      const shown = await showFolder(view.source, who.principals, folder);
      return { ...shown, ...wayTo(who.principals, folder) };
    }),

  "folders.list": (call, input) =>
    readAs(asPerson, call, async (view, who) => {
      if (input.parentId) await folderTo("read", view, input.parentId, who);
      return listFolders(view.source, who.principals, input);
    }),

  "folders.rename": (call, input) =>
    change(call, (write, who) => folders.renameFolder(write, who, input)),

  "folders.move": (call, input) =>
    change(call, (write, who) => folders.moveFolder(write, call.core.locks, who, input)),

  "folders.share": (call, input) =>
    change(call, (write, who) => folders.shareFolder(write, call.core.locks, who, input)),

  "folders.recover": (call, { id }) =>
    change(call, (write, who) => folders.recoverFolder(write, who, id)),

  async "folders.delete"(call, { id, reason }) {
    await writeAs(asPerson, call, (write, who) =>
      folders.deleteFolder(write, call.core.locks, who, id, reason),
    );
    return {};
  },

  async "folders.purge"(call, { id }) {
    const { journal, locks } = call.core;
    await writeAs(asPerson, call, (write, who) => folders.purgeFolder(write, who, id));
    for (let slices = 0; slices < SLICES_AT_ONCE && (await eraseSome(journal, locks)); slices++);
    return {};
  },
};
