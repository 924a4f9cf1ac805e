import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";

test("the owner names readers and editors at upload, and the admin sets the default", async () => {
  const { alice, bob, carol, admin } = await openOffice();
  const outcomes = async (fileId) => {
    const codes = [];
    for (const person of [bob, carol]) {
      const { code = "ok", token } = await person.call("locks.acquire", { fileId });
      if (token) await must(person.call("locks.release", { fileId, token }));
      codes.push(code);
    }
    return codes;
  };
  expect(
    await outcomes((await must(alice.upload("a", "", { read: ["carol"], edit: ["bob"] }))).id),
  ).toEqual(["ok", "forbidden"]);
  expect(await alice.upload("a", "", { read: ["dave"], edit: [] })).toMatchObject({
    code: "invalid",
    field: "access",
  });
  for (const [defaultAccess, code] of [
    ["everyone_reads", "forbidden"],
    ["private", "not_found"],
    ["everyone_edits", "ok"],
  ]) {
    await must(admin.call("policy.update", { defaultAccess }));
    expect(await outcomes((await must(alice.upload("a", ""))).id)).toEqual([code, code]);
  }
});

test("nothing reveals a document to someone who may not read it", async () => {
  const { alice, bob, id: open } = await openOffice();
  const { id } = await must(alice.upload("secret salaries.txt", "x", { read: [], edit: [] }));
  const { lock } = await must(alice.call("locks.acquire", { fileId: id }));
  const socket = await bob.socket();

  const probe = (id) =>
    Promise.all([
      ...[
        "documents.get",
        "documents.timeline",
        "versions.list",
        "documents.delete",
        "documents.recover",
      ].map((name) => bob.call(name, { id })),
      ...["acquire", "ask", "withdraw", "extend", "discard", "break"].map((name) =>
        bob.call(`locks.${name}`, { fileId: id, ttlMs: 1000, fence: lock.fence, reason: "x" }),
      ),
      bob.call("locks.heartbeat", { fileId: id, token: "guess" }),
      bob.call("steps.submit", { id, version: 1, position: 0 }),
      bob.call("steps.set", { id: open, copyFrom: id }),
      bob.save(id, "x", { baseVersion: 1 }),
      bob.checkIn(id, "x"),
      bob.read(id),
      socket.call("locks.watch", { fileIds: [id] }).then((reply) => reply.files),
    ]);
  expect(await probe(id)).toEqual(await probe("no-such-document"));

  await must(socket.call("locks.watch", { fileIds: [open] }));
  await must(alice.call("documents.rename", { id, name: "secret 2.txt" }));
  await must(alice.call("locks.acquire", { fileId: open }));
  await expect.poll(() => socket.pushes["file.changed"]).toHaveLength(1);
  const seen = [
    socket.pushes,
    await bob.call("documents.list"),
    await bob.call("documents.list", { search: "secret" }),
    await bob.call("events.list", { after: 0, limit: 1000 }),
  ];
  expect(JSON.stringify(seen)).not.toMatch(new RegExp(`secret|${id}`));
});

test("losing the right to edit ends the lock and the place in line, in the same step", async () => {
  const { alice, bob, carol, admin, id, take, state } = await openOffice();
  const { token } = await must(take(bob));
  await must(carol.call("locks.ask", { fileId: id }));
  await must(admin.call("locks.ask", { fileId: id }));
  const watcher = await carol.socket();
  await must(watcher.call("locks.watch", { fileIds: [id] }));

  await must(alice.call("documents.share", { id, access: { read: ["bob"], edit: [] } }));
  expect(await state()).toMatchObject({ lock: { userId: "root" }, waiting: [] });
  expect(await bob.call("locks.heartbeat", { fileId: id, token })).toMatchObject({
    reason: "broken",
    event: { actor: { userId: "alice" } },
  });
  expect(await bob.save(id, "x", { token, baseVersion: 1 })).toMatchObject({
    code: "forbidden",
    draftId: expect.any(String),
  });
  await expect.poll(() => watcher.pushes["file.gone"]).toEqual([{ fileId: id }]);
  expect(watcher.pushes["file.changed"]).toEqual([]);
});
