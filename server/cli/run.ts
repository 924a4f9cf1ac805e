import { Command, InvalidArgumentError } from "commander";
import { isRefusal } from "../../client/index.ts";
import { timer } from "../settings.ts";
import { urlOption, withClient } from "./remote.ts";
import { onSignals, statusOf, supervise, UNAVAILABLE } from "./supervise.ts";

interface Options {
  wait?: number | false;
  lease?: number;
  note?: string;
  killAfter?: number;
  conflictExitCode: number;
}

// As in sysexits.h.
const TRY_AGAIN = 75;

function duration(text: string): number {
  const { data, error } = timer.safeParse(text);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message ?? ""}.`);
  return data;
}

function exitCode(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 255) return Number(text);
  throw new InvalidArgumentError("It must be a number up to 255.");
}

export const runCommand = () =>
  new Command("run")
    .description("hold a named lock while a command runs")
    .usage("[options] <name> -- <command...>")
    .showHelpAfterError("Usage: doorplate run [options] <name> -- <command...>")
    .argument("<name>", "the lock")
    .argument("<command...>", "the program and its arguments")
    .addOption(urlOption())
    .option("--wait <duration>", "how long to wait for the lock (default: 10m)", duration)
    .option("--no-wait", "give up at once if the lock is held")
    .option("--lease <duration>", "how soon a dead holder's lock is freed (default: 30s)", duration)
    .option("--note <text>", "shown beside the lock")
    .option("--kill-after <duration>", "from SIGTERM to SIGKILL (default: 5s)", duration)
    .option("--conflict-exit-code <number>", "if someone else has the lock", exitCode, TRY_AGAIN)
    .action((name: string, commandLine: string[], options: Options, command: Command) =>
      withClient(command, async (client) => {
        const { wait, lease = 30_000, note, killAfter = 5000 } = options;
        const interrupted = new AbortController();
        const stopListening = onSignals((signal) => interrupted.abort(signal));
        const { signal } = interrupted;
        try {
          const waitMs = wait === false ? 0 : wait;
          const hold = await client.enter(name, {
            waitMs,
            ttlMs: lease,
            renew: true,
            note,
            signal,
          });
          process.exitCode = await supervise(hold, commandLine, killAfter);
          await hold.exit();
        } catch (error) {
          if (signal.aborted) process.exitCode = statusOf(signal.reason as NodeJS.Signals);
          else if (isRefusal(error, "locked")) {
            console.error(`${name} is locked by ${error.refusal.lock.userName}.`);
            process.exitCode = options.conflictExitCode;
          } else if (isRefusal(error, "unavailable")) {
            console.error(error.message);
            process.exitCode = UNAVAILABLE;
          } else throw error;
        } finally {
          stopListening();
        }
      }),
    );
