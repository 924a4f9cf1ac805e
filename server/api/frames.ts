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

export type Answer = (reply: Reply<object>) => void;

/** Unpacks a socket's frames, which hold one command or several, and packs the replies likewise. */
export function onCommands(
  socket: Socket,
  run: (name: unknown, body: unknown, answer: Answer) => void,
) {
  // Socket.IO hands a frame to `onAny` in the tick that it arrives, just after this sees its size.
  let large = false;
  socket.conn.on("packet", ({ data = "" }: { data?: string | Buffer }) => {
    large = data.length * 3 > limits.commandBytes && Buffer.byteLength(data) > limits.commandBytes;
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

  socket.onAny((name: unknown, ...rest: unknown[]) => {
    const ack = typeof rest.at(-1) === "function" ? (rest.pop() as Answer) : () => undefined;
    const [body = {}] = rest;
    if (name !== "commands") return large ? ack(TOO_LARGE) : run(name, body, ack);

    const frame = commandsFrame.safeParse(body).data;
    ack(frame ? { ok: true } : BAD_FRAME);
    for (const [id, name, body] of frame ?? []) {
      if (large && isTooLarge(body)) answerTo(id)(TOO_LARGE);
      else run(name, body, answerTo(id));
    }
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
