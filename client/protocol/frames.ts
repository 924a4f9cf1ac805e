import type { Reply } from "./refusals.ts";

/** The socket event `commands`: several in one frame, each with a number of the sender's choosing. */
export type CommandsFrame = [id: number, name: string, body: unknown][];

/** The socket event `replies`. One command's wait holds back no other's reply. */
export type RepliesFrame = [id: number, reply: Reply<object>][];
