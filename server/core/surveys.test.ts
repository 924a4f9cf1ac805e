import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { Surveys } from "./surveys.ts";

test("asking again joins a slow survey, whose result is given once, and another waits its turn", async () => {
  const surveys = new Surveys(1);
  let finish;
  const slow = vi.fn(() => new Promise((resolve) => (finish = resolve)));
  const other = vi.fn(async () => "other");
  expect([await surveys.ask("a", slow), await surveys.ask("b", other)]).toEqual([null, null]);
  expect(other).not.toHaveBeenCalled();
  finish("found");
  expect([await surveys.ask("a", slow), await surveys.ask("b", other)]).toEqual(["found", "other"]);
  expect(slow).toHaveBeenCalledOnce();
  await expect(surveys.ask("a", () => Promise.reject(new Error("anew")))).rejects.toThrow("anew");
});

test("stopping calls off what is under way", async () => {
  const surveys = new Surveys(1);
  const ended = vi.fn();
  expect(await surveys.ask("a", (signal) => once(signal, "abort").then(ended))).toBeNull();
  await surveys.stop();
  expect(ended).toHaveBeenCalledOnce();
});
