import { Command } from "commander";
import { onServerOrDatabase, urlOption } from "./remote.ts";
import { withDatabaseFlags } from "./setting-flags.ts";

interface Options {
  reason: string;
  fence?: number;
  app?: string;
  json?: true;
}

export const unlockCommand = () =>
  withDatabaseFlags(new Command("unlock"))
    .description("force a lock open")
    .argument("<file-id>", "as `doorplate locks` shows it")
    .requiredOption("--reason <text>", "shown to the holder")
    .option("--fence <number>", "break only the lock with this fence", Number)
    .addOption(urlOption())
    .option("--app <name>", "for an admin: the app whose file this is")
    .option("--json", 'print {"lock": …}, the lock that was broken')
    .action((fileId: string, { reason, fence, app, json }: Options, command: Command) =>
      onServerOrDatabase(command, async (run) => {
        const { files } = await run("locks.status", { fileIds: [fileId], app });
        const lock = files[0]?.lock;
        if (!lock) throw new Error(`${fileId} is not locked.`);
        await run("locks.break", { fileId, app, reason, fence: fence ?? lock.fence });
        if (json) console.log(JSON.stringify({ lock }));
        else console.log(`Unlocked ${fileId}, which ${lock.userName} held.`);
      }),
    );
