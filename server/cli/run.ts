import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { type HeldLock, isRefusal } from "../../client/index.ts";
import { timer } from "../settings.ts";
import { urlOption, withClient } from "./remote.ts";

interface Options {
  wait?: number | false;
  lease?: number;
  note?: string;
  killAfter?: number;
  conflictExitCode: number;
}

// As in sysexits.h, and as shells report a command that they cannot run.
const UNAVAILABLE = 69;
const TRY_AGAIN = 75;
const CANNOT_RUN = 126;
const NOT_FOUND = 127;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

const statusOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

function duration(text: string): number {
  const { data, error } = timer.safeParse(text);
  if (error) throw new InvalidArgumentError(`It ${error.issues[0]?.message ?? ""}.`);
  return data;
}

function exitCode(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 255) return Number(text);
  throw new InvalidArgumentError("It must be a number up to 255.");
}

function onSignals(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => SIGNALS.forEach((signal) => process.off(signal, listener));
}

async function supervise(hold: HeldLock, [program = "", ...args]: string[], killAfterMs: number) {
  // A group of its own lets us stop the command's children too, but would take its terminal away.
  const grouped = process.platform !== "win32" && !process.stdin.isTTY;
  const env = { ...process.env, DOORPLATE_FENCE: String(hold.fence) };
  const child = spawn(program, args, { stdio: "inherit", detached: grouped, env });
  const send = (signal: NodeJS.Signals) => {
    try {
      if (child.pid) process.kill(grouped ? -child.pid : child.pid, signal);
    } catch {
      // It has gone already.
    }
  };
  const stopForwarding = onSignals((signal) => {
    // A terminal sends Ctrl-C to the command itself.
    if (grouped || signal !== "SIGINT") send(signal);
  });
  hold.signal.addEventListener("abort", () => {
    console.error(`${(hold.signal.reason as Error).message} Stopping ${program}.`);
    send("SIGTERM");
    setTimeout(() => send("SIGKILL"), killAfterMs).unref();
  });
  try {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    if (hold.status !== "lost") return code ?? statusOf(signal);
    if (grouped) send("SIGKILL");
    return UNAVAILABLE;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    console.error(`Cannot run ${program}: ${code === "ENOENT" ? "not found" : message}.`);
    return code === "ENOENT" ? NOT_FOUND : CANNOT_RUN;
  } finally {
    stopForwarding();
  }
}

export const runCommand = () =>
  new Command("run")
    .description("hold a named lock while a command runs")
    .usage("[options] <name> -- <command...>")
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
