import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { Gate } from "./gate.ts";

function gateWithOrder() {
  const [gate, order] = [new Gate(), []];
  const pass = (lane, caller, then?) =>
    gate.pass({ lane, caller }, async () => {
      order.push(caller);
      then?.();
    });
  return { gate, order, pass };
}

test("a lock command waits for the chunk that is being written, and for no other", async () => {
  const { gate, order, pass } = gateWithOrder();
  pass("chunks", "a", () => pass("locks", "L"));
  for (let n = 0; n < 5; n++) pass("chunks", "a");
  await gate.idle();
  expect(order.join("")).toBe("aLaaaaa");
});

test("callers take turns in their lane, and chunks get one after a few writes", async () => {
  const { gate, order, pass } = gateWithOrder();
  for (const caller of "aaab") pass("chunks", caller);
  for (const caller of "XXXXXY") pass("writes", caller);
  await gate.idle();
  expect(order.join("")).toBe("XYXXaXXbaa");
});

test("lock commands that never pause leave every second turn to others", async () => {
  const { gate, order, pass } = gateWithOrder();
  const batch = (left) => pass("locks", "L", () => left > 1 && batch(left - 1));
  pass("writes", "w");
  pass("chunks", "c");
  batch(4);
  await gate.idle();
  expect(order.join("")).toBe("wLcLLL");
});

test("a full gate refuses a write, and still lets lock commands in", async () => {
  const { gate, order, pass } = gateWithOrder();
  for (let n = 0; n < limits.queuedWrites; n++) pass("chunks", "a");
  await expect(pass("writes", "w")).rejects.toThrow("Too many writes are queued");
  await pass("locks", "L");
  expect(order).toEqual(["L"]);
  await gate.idle();
});
