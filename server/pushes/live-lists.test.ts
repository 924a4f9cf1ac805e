import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../../client/connection/connection.ts";
import { watchList } from "../../client/connection/live-list.ts";
import { seeded } from "../../e2e/faults/random.ts";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { onPostgresql } from "../../e2e/support/vitest.ts";
import { FolderNews } from "./folder-news.ts";

const PRIVATE = { read: [], edit: [] };

function follow(node, person, query = {}) {
  const connection = new Connection({ url: node.url, key: person.key });
  onTestFinished(() => connection.close());
  const seen = { connection, page: undefined, pushed: [], errors: [] };
  connection.on("list.changed", (push) => seen.pushed.push(push));
  seen.stop = watchList(connection, query, {
    onPage: (page) => (seen.page = page),
    onError: (error) => seen.errors.push(error),
  });
  seen.names = () => seen.page?.documents.map(({ name }) => name);
  return seen;
}

test("a list is pushed new files, saves and locks, with no list read again", async () => {
  const { site, alice, bob, id, edit, take } = await openOffice();
  const list = follow(onPostgresql ? await site.addNode() : site, bob);
  await expect.poll(list.names).toEqual(["contract.txt"]);

  const secret = await must(alice.upload("secret", "", PRIVATE));
  await must(alice.upload("new", ""));
  await expect.poll(list.names).toEqual(["new", "contract.txt"]);
  await edit(alice, "two");
  await must(take(alice));
  await expect
    .poll(() => list.page.documents[0])
    .toMatchObject({ id, version: 2, lock: { userId: "alice" }, may: { manage: false } });

  const sent = list.pushed.flatMap(({ put }) => put.map(({ document }) => document.name));
  expect(sent.filter((name) => name === "new")).toHaveLength(1);
  expect(JSON.stringify(list.pushed)).not.toContain(secret.id);
});

test("a list follows its person's rights, and ends when it is told to", async () => {
  const { site, alice, bob, carol, admin } = await openOffice();
  await must(alice.upload("secret", "", PRIVATE));
  const [list, other] = [follow(site, bob), follow(site, carol)];
  await expect.poll(list.names).toEqual(["contract.txt"]);
  await must(admin.call("people.update", { userId: "bob", admin: true }));
  await expect.poll(list.names).toEqual(["secret", "contract.txt"]);
  await must(admin.call("people.update", { userId: "bob", admin: false }));
  await expect.poll(list.names).toEqual(["contract.txt"]);

  list.stop();
  await list.connection.call("session.get", {});
  await list.connection.call("session.get", {});
  list.pushed.length = 0;
  await must(alice.upload("later", ""));
  await expect.poll(other.names).toContain("later");
  await list.connection.call("session.get", {});
  expect(list.pushed).toEqual([]);
});

test("a bad query is refused, and a socket that is behind hears everything later", async () => {
  const { site, alice, bob, carol } = await openOffice();
  const bad = follow(site, bob, { cursor: "x" });
  await expect.poll(() => bad.errors).toMatchObject([{ refusal: { field: "cursor" } }]);

  const [slow, quick] = [follow(site, carol), follow(site, alice)];
  await expect.poll(slow.names).toHaveLength(1);
  const [socket] = site.core.connections.ofAccount("carol");
  const behind = vi.spyOn(socket, "isBehind").mockReturnValue(true);
  await must(alice.upload("new", ""));
  await expect.poll(quick.names).toHaveLength(2);
  expect(slow.pushed).toHaveLength(1);
  behind.mockRestore();
  await expect.poll(slow.names).toEqual(["new", "contract.txt"]);
});

test("news of a folder outlasts a round that fails", async () => {
  const { alice } = await openOffice();
  const socket = await alice.socket();
  await must(socket.call("documents.watch", { list: 1 }));
  const load = vi.spyOn(FolderNews.prototype, "load").mockRejectedValueOnce(new Error("down"));
  onTestFinished(() => load.mockRestore());
  await must(alice.call("folders.create", { name: "Legal" }));
  await expect.poll(() => socket.pushes["folders.changed"]).toHaveLength(1);
});

const SEED = Number(process.env.SEED ?? Date.now() % 1e6);

test(`after random work every list is what its person may read (SEED=${SEED})`, async () => {
  const { site, alice, bob, carol, admin, id } = await openOffice();
  const { pick, chance } = seeded(SEED);
  const people = [alice, bob, carol];
  const some = () => people.filter(() => chance(0.4)).map(({ userId }) => userId);
  const audience = () => (chance(0.2) ? "everyone" : some());
  const name = () => `${pick(["合同", "报告"])} ${pick([1, 2, 3])}`;
  const ids = [id];
  const folders = [];
  for (const name of ["a", "b", "c"]) {
    folders.push(
      (await must(alice.call("folders.create", { name, access: { read: some(), edit: ["bob"] } })))
        .id,
    );
  }
  const place = () => pick([null, ...folders]);
  const own = () => (chance(0.3) ? null : { read: audience(), edit: audience() });
  const acts = [
    async (who) =>
      ids.push((await must(who.upload(name(), "", { read: audience(), edit: audience() }))).id),
    (_, id) =>
      admin.call("documents.share", { id, access: { read: audience(), edit: audience() } }),
    (_, id) => admin.call("documents.rename", { id, name: name() }),
    (_, id) => admin.call(pick(["documents.delete", "documents.recover"]), { id }),
    (_, id) => admin.call("documents.purge", { id }),
    (_, id) => admin.call("documents.move", { id, folderId: place() }),
    (_, id) => admin.call("documents.move", { id, folderId: pick(folders) }),
    (_, id) => admin.call("documents.share", { id, access: null }),
    () => admin.call("folders.move", { id: pick(folders), parentId: place() }),
    () => admin.call("folders.share", { id: pick(folders), access: own() }),
    () =>
      admin.call(pick(["folders.delete", "folders.recover", "folders.recover"]), {
        id: pick(folders),
      }),
    (who, fileId) => who.call("locks.acquire", { fileId, kind: "checkout" }),
    (who, id) => who.checkIn(id, "x", { baseVersion: 1 }),
    (who, id) =>
      admin.call("steps.set", { id, steps: [{ name: "a", handlers: [who.userId, ...some()] }] }),
    (who) => admin.call("people.replace", { userId: who.userId, successorId: pick(people).userId }),
  ];
  const queries = [
    { limit: 3 },
    { search: "同" },
    { sort: "name", limit: 4 },
    { sort: "holder", view: "top", limit: 2 },
    { view: "shared" },
    { view: "tasks" },
    { view: "held" },
    { view: "bin" },
  ];
  const lists = [bob, admin].flatMap((who) =>
    queries.map((query) => ({ who, query, live: follow(site, who, query) })),
  );

  for (let round = 0; round < 4; round++) {
    const work = Array.from({ length: 25 }, (_, i) => (i < 3 ? acts[0] : pick(acts)));
    await Promise.all(work.map((act) => act(pick(people), pick(ids))));
    for (const { who, query, live } of lists) {
      const { documents } = await must(who.call("documents.list", query));
      await expect
        .poll(() => live.page?.documents, { message: JSON.stringify(query) })
        .toEqual(documents);
    }
    // The index finds exactly what `may` allows.
    const opened = await Promise.all(ids.map((id) => bob.call("documents.get", { id })));
    const { documents } = await must(bob.call("documents.list", { limit: 1000 }));
    const idsOf = (rows) => rows.map((row) => row.id).sort();
    expect(idsOf(documents)).toEqual(idsOf(opened.filter((reply) => reply.ok)));
  }
});
