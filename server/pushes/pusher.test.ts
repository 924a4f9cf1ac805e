import { expect, onTestFinished, test } from "vitest";
import { Connection } from "../../client/connection/connection.ts";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";

const nobody = { read: [], edit: [] };

/** An office whose `there` is another node, where the database allows one. */
async function openNodes() {
  const office = await openOffice();
  const there = onPostgresql ? await office.site.addNode() : office.site;
  const share = (access, id = office.id) =>
    must(office.alice.call("documents.share", { id, access }));
  return { ...office, there, share };
}

test("a watch comes back each time that its document does", async () => {
  const { alice, bob, admin, id, there, share } = await openNodes();
  await share(nobody);
  const connection = new Connection({ url: there.url, key: bob.key });
  onTestFinished(() => connection.close());
  let readable;
  connection.watch(id, ({ state }) => (readable = state !== null));
  await expect.poll(() => readable).toBe(false);

  const steps = [{ name: "Review", handlers: ["bob"] }];
  for (const [who, command, body, expected] of [
    [alice, "documents.share", { id, access: { read: ["bob"], edit: [] } }, true],
    [alice, "documents.delete", { id }, false],
    [alice, "documents.recover", { id }, true],
    [alice, "documents.share", { id, access: nobody }, false],
    [alice, "steps.set", { id, steps }, true],
    [alice, "steps.set", { id, steps: [] }, false],
    [admin, "people.update", { userId: "bob", admin: true }, true],
    [admin, "people.update", { userId: "bob", admin: false }, false],
    [admin, "people.replace", { userId: "alice", successorId: "bob" }, true],
  ]) {
    await must(who.call(command, body));
    await expect.poll(() => readable, { message: command }).toBe(expected);
  }
});

test("nothing is told of a document that stays closed, or that is no longer watched", async () => {
  const { alice, bob, id, there, share, take } = await openNodes();
  const upload = async () => (await must(alice.upload("closed.txt", "", nobody))).id;
  const [dropped, last] = [await upload(), await upload()];
  await share(nobody);
  const socket = await bob.at(there).socket();
  await must(socket.call("locks.watch", { fileIds: [id, dropped, last] }));
  await must(socket.call("locks.unwatch", { fileIds: [dropped] }));

  await share({ read: ["carol"], edit: [] });
  await must(take(alice));
  await must(alice.call("documents.delete", { id }));
  await must(alice.call("documents.recover", { id }));
  for (const each of [dropped, last]) await share({ read: ["bob"], edit: [] }, each);
  await expect.poll(() => socket.pushes["file.back"]).toEqual([{ fileId: last }]);
  expect(Object.values(socket.pushes).flat()).toHaveLength(1);
});

test("closed documents use only the room that a socket's watches leave, the oldest going first", async () => {
  const { site, alice, bob, id, share } = await openNodes();
  const { id: recent } = await must(alice.upload("recent.txt", "", nobody));
  await share(nobody);
  const socket = await bob.socket();
  await must(socket.call("locks.watch", { fileIds: [id] }));
  for (let at = 0; at < limits.watchesPerSocket; at += limits.fileIdsPerCall) {
    const fileIds = Array.from({ length: limits.fileIdsPerCall }, (_, n) => `missing ${at + n}`);
    await must(socket.call("locks.watch", { fileIds }));
  }
  await must(socket.call("locks.watch", { fileIds: [recent] }));
  // Every one of them is judged again when the account changes.
  await site.operate("people.update", { userId: "bob", phone: "1" });
  for (const each of [id, recent]) await share({ read: ["bob"], edit: [] }, each);
  await expect.poll(() => socket.pushes["file.back"]).toEqual([{ fileId: recent }]);
});
