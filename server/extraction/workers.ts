// Workers are processes, not threads: a thread that runs out of memory can take the server with it,
// and cannot be given a lower priority than heartbeats.
import { fork, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { constants, getPriority, setPriority } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { limits } from "../../client/protocol/limits.ts";
import { refuse, unavailable } from "../refusal.ts";
import { MINUTE } from "../time.ts";
import { Turns } from "../turns.ts";
import type { Answer, Question } from "./answers.ts";

export type Pieces = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The index reads one file at a time, which leaves the other to people. */
const WORKERS = 2;
const IDLE_MS = MINUTE;

const extension = path.extname(import.meta.url);
const loaders =
  extension === ".ts"
    ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href]
    : [];

/** Its next message, or else how it ended. */
async function hear(child: ChildProcess): Promise<{ said?: Answer; ending?: unknown }> {
  const heard = new AbortController();
  try {
    return await Promise.race([
      once(child, "message", heard).then(([said]) => ({ said: said as Answer })),
      once(child, "exit", heard).then(([code, signal]) => ({ ending: signal ?? code })),
    ]);
  } finally {
    heard.abort();
  }
}

async function start() {
  const child = fork(new URL(`./worker${extension}`, import.meta.url), {
    execArgv: [...loaders, `--max-old-space-size=${(2 * limits.readMemoryBytes) / 2 ** 20}`],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const ready = hear(child);
  if (child.pid)
    setPriority(child.pid, Math.min(getPriority() + 10, constants.priority.PRIORITY_LOW));
  const { said, ending } = await ready;
  if (!said) throw new Error(`The worker that reads files did not start: ${String(ending)}`);
  return child;
}

async function ask(child: ChildProcess, question: Question, bytes: Pieces) {
  const send = (message: Uint8Array | Question) =>
    new Promise<void>((resolve, reject) =>
      child.send(message, (error) => (error ? reject(error) : resolve())),
    );
  for await (const piece of bytes) await send(piece);
  const timer = setTimeout(() => child.kill("SIGKILL"), limits.readMs);
  const [{ said, ending }] = await Promise.all([hear(child), send(question)]).finally(() =>
    clearTimeout(timer),
  );
  // Any other ending, such as that of a service that is stopped, says nothing about the file.
  if (!said && ending !== "SIGKILL")
    throw new Error(`The worker that reads files has ended: ${String(ending)}`);
  return said;
}

/** Shared by all of a process's sites, since each takes some 150 ms and 50 MB to start. */
const idle = new Map<ChildProcess, NodeJS.Timeout>();
const waiting = new Turns<() => void>();
let busy = 0;

function rest(child: ChildProcess) {
  const end = () => idle.delete(child) && child.kill();
  idle.set(child, setTimeout(end, IDLE_MS).unref());
  child.unref();
  child.channel?.unref();
}

function wake() {
  for (const [child, timer] of idle) {
    idle.delete(child);
    clearTimeout(timer);
    if (!child.connected) continue;
    child.ref();
    child.channel?.ref();
    return child;
  }
  return start();
}

/** Undefined if the file took more time or memory than it may. */
export async function inWorker(
  question: Question,
  bytes: () => Pieces,
  caller: string,
  signal?: AbortSignal,
) {
  if (busy < WORKERS) busy++;
  else await new Promise<void>((resolve) => waiting.add(caller, resolve));
  let child, answer;
  try {
    if (signal?.aborted) refuse(unavailable("The reading was given up."));
    child = await wake();
    answer = await ask(child, question, bytes());
    return answer;
  } finally {
    // One that gave no answer may hold half a file.
    if (child && answer) rest(child);
    else child?.kill("SIGKILL");
    const next = waiting.take();
    if (next) next();
    else busy--;
  }
}
