import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { openPrograms } from "../../e2e/support/programs.ts";

async function openFrames(options?) {
  const { site, app } = await openPrograms();
  const socket = await app.socket(options);
  const replies = () => Object.fromEntries(socket.pushes.replies.flat());
  return { site, socket, replies };
}

test("commands that share a frame are answered one by one, and a wait holds none back", async () => {
  const { socket, replies } = await openFrames();
  const token = "a token of my own choosing";
  await must(
    socket.call("commands", [
      [1, "locks.acquire", { fileId: "a", token }],
      [2, "locks.acquire", { fileId: "a", waitMs: 60_000 }],
      [3, "locks.acquire", { fileId: "" }],
      [4, "commands", []],
      [5, "locks.acquire", { fileId: "b", note: "x".repeat(limits.commandBytes) }],
      [6, "locks.announce", { fileId: "c" }],
    ]),
  );
  await expect.poll(replies).toMatchObject({
    1: { ok: true, token },
    3: { code: "invalid", field: "fileId" },
    4: { code: "not_found" },
    5: { code: "too_large" },
    6: { ok: true, version: 1 },
  });
  expect(replies()[2]).toBeUndefined();
  await must(socket.call("locks.release", { fileId: "a", token }));
  await expect.poll(() => replies()[2]).toMatchObject({ ok: true });
});

test("a malformed frame is refused whole", async () => {
  const { socket } = await openFrames();
  const good = [1, "locks.announce", { fileId: "a" }];
  for (const frame of [{}, [good, "bad"], Array(limits.commandsPerFrame + 1).fill(good)]) {
    expect(await socket.call("commands", frame)).toMatchObject({ code: "invalid" });
  }
  expect((await socket.call("locks.status", { fileIds: ["a"] })).files[0].version).toBe(0);
});

test("the SDK's simultaneous calls keep their order, and one that cannot be sent fails alone", async () => {
  const client = (await openPrograms()).connect();
  const announce = (more?) => client.call("locks.announce", { fileId: "a", ...more });
  const many = await Promise.all(Array.from({ length: 100 }, () => announce()));
  expect(many.map(({ version }) => version)).toEqual(many.map((_, i) => i + 1));

  expect(
    await Promise.allSettled([announce(), announce({ version: 1n }), announce()]),
  ).toMatchObject([
    { value: { version: 101 } },
    { reason: { refusal: { code: "invalid" } } },
    { value: { version: 102 } },
  ]);
});

test("frames that arrive together are each judged by their own size", async () => {
  const { socket } = await openFrames({ transports: ["polling"] });
  const send = (bytes) => socket.call("locks.announce", { fileId: "a", more: "x".repeat(bytes) });
  const { commandBytes } = limits;
  for (const sizes of [
    [0, 0, commandBytes],
    [0, commandBytes, 0],
  ]) {
    const replies = await Promise.all(sizes.map(send));
    expect(replies.map(({ ok }) => ok)).toEqual(sizes.map((bytes) => bytes === 0));
  }
});

test("a node that stops answers the commands of a frame first", async () => {
  const { site, socket, replies } = await openFrames();
  await must(socket.call("locks.acquire", { fileId: "a" }));
  await must(
    socket.call("commands", [
      [1, "locks.announce", { fileId: "b" }],
      [2, "locks.acquire", { fileId: "a", waitMs: 60_000 }],
    ]),
  );
  await site.restart();
  await expect.poll(replies).toMatchObject({ 1: { version: 1 }, 2: { code: "unavailable" } });
});

test("a release does not overtake the save that its socket sent before it", async () => {
  const { alice, id, take } = await openOffice();
  const [socket, { token }] = [await alice.socket(), await take(alice)];
  await must(
    socket.call("commands", [
      [1, "versions.restore", { id, version: 1, baseVersion: 1, token }],
      [2, "locks.release", { fileId: id, token }],
    ]),
  );
  await expect
    .poll(() => Object.fromEntries(socket.pushes.replies.flat()))
    .toMatchObject({ 1: { version: 2 }, 2: { released: true } });
});
