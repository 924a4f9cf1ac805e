// A post that has no row of its own keeps its lease, and how far it has got, in a Setting.
import type { View, Write } from "../journal/write.ts";
import { HOUR } from "../time.ts";
import type { Lease } from "./duty.ts";

export interface Post extends Partial<Lease> {
  cursor?: number;
}

const nameOf = (post: string) => `post:${post}`;

export async function readPost({ db }: View, post: string) {
  const name = nameOf(post);
  const row = await db.setting.findUnique({ where: { name } });
  return JSON.parse(row?.value ?? "{}") as Post;
}

export function storePost({ db }: Write, post: string, state: Post) {
  const name = nameOf(post);
  const value = JSON.stringify(state);
  return db.setting.upsert({ where: { name }, create: { name, value }, update: { value } });
}

/** No lease is as long as an hour, unless the clock has gone back. */
export const isFree = ({ now }: View, { shiftLapses = 0 }: Post) =>
  shiftLapses <= now || shiftLapses > now + HOUR;

/** Gives the post as it was, unless another node has it. */
export async function takePost(write: Write, name: string, lease: Lease) {
  const post = await readPost(write, name);
  if (!isFree(write, post)) return undefined;
  await storePost(write, name, { ...post, ...lease });
  return post;
}

export async function leavePost(write: Write, name: string, lease: Lease, cursor?: number) {
  if ((await readPost(write, name)).shift === lease.shift) await storePost(write, name, { cursor });
}
