import { Command } from "commander";
import { createLog } from "../log.ts";
import { failedTo } from "./backup.ts";
import { settingsOf, withDatabaseFlags } from "./setting-flags.ts";

export const restoreCommand = () =>
  withDatabaseFlags(new Command("restore"))
    .description("load a backup into SQLite or PostgreSQL, whichever it came from")
    .argument("<file>")
    .option("--replace", "erase what the database holds now")
    .action(async (file: string, { replace = false }: { replace?: boolean }, command: Command) => {
      const settings = settingsOf(command);
      const { restore } = await import("../commands/operator/restore.ts");
      const { people, documents } = await restore(
        settings,
        createLog("error"),
        file,
        replace,
      ).catch(failedTo(`restore ${file}`));
      console.log(`Restored ${file} (people: ${people}, documents: ${documents}).`);
      console.log("Check-outs are kept. Other locks, sign-ins and edit links have ended.");
    });
