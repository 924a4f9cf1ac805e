import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { HeldLock } from "../../client/index.ts";
import { SECOND } from "../time.ts";

// As in sysexits.h, and as shells report a command that they cannot run.
export const UNAVAILABLE = 69;
const CANNOT_RUN = 126;
const NOT_FOUND = 127;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const LOOK_MS = 20;

export const statusOf = (signal: NodeJS.Signals) => 128 + constants.signals[signal];

export function onSignals(listener: (signal: NodeJS.Signals) => void): () => void {
  for (const signal of SIGNALS) process.on(signal, listener);
  return () => SIGNALS.forEach((signal) => process.off(signal, listener));
}

/**
 * Stops its target if this process is killed outright, since the lease then runs out under a command
 * that is still at work. The pipe closes however we die.
 */
function startWatchdog(killAfterMs: number) {
  const stop = 'kill -TERM "$pid" && sleep "$0" && kill -KILL "$pid"';
  const args = [
    "-c",
    `read -r pid && [ "$pid" ] && ! read -r _ && ${stop}`,
    `${Math.ceil(killAfterMs / SECOND)}`,
  ];
  const shell = spawn("/bin/sh", args, { stdio: ["pipe", "ignore", "ignore"], detached: true });
  // Windows has no such shell, and goes without.
  for (const source of [shell, shell.stdin]) source.on("error", () => undefined);
  return {
    watch: (target: number) => void shell.stdin.write(`${target}\n`),
    callOff: () => void shell.stdin.end("\n"),
  };
}

/** Runs a command for no longer than the hold lasts, and gives the status to exit with. */
export async function supervise(hold: HeldLock, commandLine: string[], killAfterMs: number) {
  const [program = "", ...args] = commandLine;
  // A group of its own lets us stop the command's children too, but would take its terminal away.
  const grouped = process.platform !== "win32" && !process.stdin.isTTY;
  const env = { ...process.env, DOORPLATE_FENCE: String(hold.fence) };
  // First, so that the command is not at work unwatched while a shell starts.
  const watchdog = startWatchdog(killAfterMs);
  const child = spawn(program, args, { stdio: "inherit", detached: grouped, env });
  if (child.pid === undefined) {
    watchdog.callOff();
    const [{ code, message }] = (await once(child, "error")) as [NodeJS.ErrnoException];
    console.error(`Cannot run ${program}: ${code === "ENOENT" ? "not found" : message}.`);
    return code === "ENOENT" ? NOT_FOUND : CANNOT_RUN;
  }

  const target = grouped ? -child.pid : child.pid;
  watchdog.watch(target);
  const sent = new Set<NodeJS.Signals | 0>();
  /** False once nothing is left to signal. */
  const send = (signal: NodeJS.Signals | 0) => {
    sent.add(signal);
    try {
      return process.kill(target, signal);
    } catch {
      return false;
    }
  };
  const stopForwarding = onSignals((signal) => {
    // A terminal sends Ctrl-C to the command itself.
    if (grouped || signal !== "SIGINT") send(signal);
  });
  let killAt = Infinity;
  hold.signal.addEventListener("abort", () => {
    console.error(`${(hold.signal.reason as Error).message} Stopping ${program}.`);
    send("SIGTERM");
    killAt = performance.now() + killAfterMs;
    setTimeout(() => send("SIGKILL"), killAfterMs).unref();
  });

  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  const lost = hold.status === "lost";
  if (grouped && (lost || sent.size > 0)) {
    // A shell dies at once, while the program that it started is still tidying up.
    killAt = Math.min(killAt, performance.now() + killAfterMs);
    while (send(0) && performance.now() < killAt) await sleep(LOOK_MS);
    send("SIGKILL");
  }
  stopForwarding();
  watchdog.callOff();
  return lost ? UNAVAILABLE : (code ?? statusOf(signal));
}
