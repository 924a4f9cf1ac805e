import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Intake } from "./intake.ts";

const settled = (promise) => Promise.race([promise.then(() => true), setImmediate(false)]);

test("past a sender's bytes only their oldest upload goes on, and the next when that has ended", async () => {
  const intake = new Intake();
  const [oldest, next] = [await intake.enter("alice", 10), await intake.enter("alice", 10)];
  await next.grow(6);
  await oldest.grow(10);
  const growing = next.grow(7);
  await (await intake.enter("bob", 10)).grow(10);
  expect(await settled(growing)).toBe(false);
  oldest.leave();
  expect(await settled(growing)).toBe(true);
});
