import type { Socket } from "socket.io-client";
import type { CommandsFrame, RepliesFrame, Reply } from "../protocol/index.ts";

type Answer = (reply: Reply<object>) => void;
type Command = [name: string, body: object, answer: Answer];

/** Small enough that the server starts on one frame while the next is being filled. */
const FRAME = 32;

/** Sends commands in order. Those on one file that are given in the same turn share a frame. */
export class Outbox {
  readonly #socket: Socket;
  readonly #answers = new Map<number, Answer>();
  #queue: Command[] = [];
  #nextId = 0;

  constructor(socket: Socket) {
    this.#socket = socket;
    socket.on("replies", (replies: RepliesFrame) => {
      for (const [id, reply] of replies) {
        this.#answers.get(id)?.(reply);
        this.#answers.delete(id);
      }
    });
  }

  send(name: string, body: object, answer: Answer): void {
    // Other commands can be large, and a frame has a limit.
    if (!("fileId" in body)) {
      this.#flush();
      this.#sendAlone([name, body, answer]);
      return;
    }
    const queued = this.#queue.push([name, body, answer]);
    if (queued === 1) queueMicrotask(() => this.#flush());
    else if (queued === FRAME) this.#flush();
  }

  #flush(): void {
    const queue = this.#queue;
    this.#queue = [];
    if (queue.length < 2 || !this.#sendTogether(queue)) {
      for (const command of queue) this.#sendAlone(command);
    }
  }

  /** Fails if some body cannot be written as JSON, which must not fail the others. */
  #sendTogether(commands: Command[]): boolean {
    const firstId = this.#nextId;
    const frame: CommandsFrame = commands.map(([name, body]) => [this.#nextId++, name, body]);
    try {
      this.#socket.emit("commands", frame);
    } catch {
      return false;
    }
    commands.forEach(([, , answer], i) => this.#answers.set(firstId + i, answer));
    return true;
  }

  #sendAlone([name, body, answer]: Command): void {
    try {
      this.#socket.emit(name, body, answer);
    } catch (error) {
      answer({ ok: false, code: "invalid", field: "body", detail: `body: ${String(error)}` });
    }
  }
}
