import { Command } from "commander";
import { settingsOf, withDatabaseFlags } from "./setting-flags.ts";

export const backupCommand = () =>
  withDatabaseFlags(new Command("backup"))
    .description("write everything to one file, even while servers run")
    .argument("<file>")
    .action(async (file: string, _, command: Command) => {
      const settings = settingsOf(command);
      const { backUp } = await import("../db/backup.ts");
      await backUp(settings, file).catch(failedTo(`back up to ${file}`));
      console.log(`Wrote ${file}.`);
    });

export const failedTo = (what: string) => (cause: NodeJS.ErrnoException) => {
  // A refused connection to a name with several addresses has a code but no message.
  throw new Error(`Cannot ${what}: ${cause.message.trim() || String(cause.code)}`, { cause });
};
