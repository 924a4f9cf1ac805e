import type { Socket } from "socket.io";
import { z } from "zod";
import type { RepliesFrame, Reply } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { invalid, tooLarge } from "../refusal.ts";

/** A frame over a command's limit is read and refused; one over this closes its socket unread. */
export const MAX_FRAME_BYTES = 8 * limits.commandBytes;

const TOO_LARGE = tooLarge(
  `A command may have at most ${limits.commandBytes} bytes.`,
  limits.commandBytes,
);
const commandsFrame = z
  .array(z.tuple([z.number(), z.unknown(), z.unknown()]))
  .max(limits.commandsPerFrame);
const BAD_FRAME = invalid(
  "commands",
  `must be a list of at most ${limits.commandsPerFrame} times [id, name, body]`,
);

type Answer = (reply: Reply<object>) => void;

/** Unpacks a socket's frames, which hold one command or several, and packs the replies likewise. */
export function onCommands(
  socket: Socket,
  run: (name: unknown, body: unknown, answer: Answer) => void,
) {
  // Socket.IO shows every frame of one read here before it hands the first to `onAny`. So this says
  // only whether their commands are worth measuring.
  let large = false;
  socket.conn.on("packet", ({ data = "" }: { data?: string | Buffer }) => {
    if (large || data.length * 3 <= limits.commandBytes) return;
    large = true;
    setImmediate(() => (large = false));
  });

  // The replies to a batch then cost one system call, rather than one each.
  socket.conn.on("flush", (packets: unknown[]) => {
    if (packets.length < 2) return;
    const wire = socket.request.socket;
    wire.cork();
    process.nextTick(() => wire.uncork());
  });

  const replies: RepliesFrame = [];
  const answerTo =
    (id: number): Answer =>
    (reply) => {
      if (replies.push([id, reply]) > 1) return;
      process.nextTick(() => socket.emit("replies", replies.splice(0)));
    };

  const admit: typeof run = (name, body, answer) =>
    large && isTooLarge(body) ? answer(TOO_LARGE) : run(name, body, answer);

  socket.onAny((name: unknown, ...rest: unknown[]) => {
    const ack = typeof rest.at(-1) === "function" ? (rest.pop() as Answer) : () => undefined;
    const [body = {}] = rest;
    if (name !== "commands") return admit(name, body, ack);

    const frame = commandsFrame.safeParse(body).data;
    ack(frame ? { ok: true } : BAD_FRAME);
    for (const [id, name, body] of frame ?? []) admit(name, body, answerTo(id));
  });
}

function isTooLarge(body: unknown) {
  try {
    return Buffer.byteLength(JSON.stringify([body])) > limits.commandBytes;
  } catch {
    // It is nested too deeply to write out.
    return true;
  }
}
